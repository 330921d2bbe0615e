package dev.cleave.store.internal.folder;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cleave.store.Blob;
import dev.cleave.store.Codec;
import dev.cleave.store.Store;
import dev.cleave.store.StoreException;
import dev.cleave.store.Table;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.NoSuchFileException;
import java.nio.file.NotDirectoryException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The names and files of one protected folder. The table {@code names} maps a folder's number, a
 * slash and a name to a number. {@code times} has each number's last change, and a file's contents
 * are the blob of its number.
 */
final class Volume {
  /** The folder of files that have lost their names and are still open. */
  private static final String NAMELESS = "/";

  private final Store store;
  private final Path root;
  private final Table<String, Long> names;
  private final Table<Long, Long> times;

  /** The channels that are open. Guarded by this. */
  final List<ProtectedChannel> channels = new ArrayList<>();

  Volume(Store store, Path root) {
    this.store = store;
    this.root = root;
    names = store.table("names", Codec.STRING, Codec.LONG);
    times = store.table("times", Codec.LONG, Codec.LONG);
    store.transaction(
        () -> {
          for (long number : within(NAMELESS).values()) {
            discard(number);
          }
        });
  }

  /** As one transaction, which no other operation overlaps. */
  synchronized <T extends @Nullable Object> T run(Store.Work<T, IOException> work)
      throws IOException {
    try {
      return store.transaction(work);
    } catch (StoreException e) {
      // With no cause, since the host need not have this module's classes.
      throw new IOException(e.getMessage());
    }
  }

  boolean holds(Path path) {
    return absolute(path).startsWith(root);
  }

  static Path absolute(Path path) {
    return path.toAbsolutePath().normalize();
  }

  /** The entries whose keys start with a prefix that ends in a slash. */
  private Table<String, Long> within(String prefix) {
    return names.subMap(prefix, prefix.substring(0, prefix.length() - 1) + (char) ('/' + 1));
  }

  private String key(Path path) throws IOException {
    Path whole = absolute(path);
    if (whole.equals(root)) {
      throw new FileSystemException(path.toString(), null, "Device or resource busy");
    }
    String name = String.valueOf(whole.getFileName());
    if (name.getBytes(UTF_8).length > 255) {
      throw new FileSystemException(path.toString(), null, "File name too long");
    }
    Long folder = find(requireNonNull(whole.getParent()));
    if (folder == null) {
      throw new NoSuchFileException(path.toString());
    }
    if (!Inode.isFolder(folder)) {
      throw new FileSystemException(path.toString(), null, "Not a directory");
    }
    return folder + "/" + name;
  }

  @Nullable Long find(Path path) {
    Path whole = absolute(path);
    Long number = Inode.ROOT;
    for (int i = root.getNameCount(); number != null && i < whole.getNameCount(); i++) {
      number = names.get(number + "/" + whole.getName(i));
    }
    return number;
  }

  long require(Path path) throws NoSuchFileException {
    Long number = find(path);
    if (number == null) {
      throw new NoSuchFileException(path.toString());
    }
    return number;
  }

  Inode stat(long number) {
    return new Inode(number, contents(number).size(), times.getOrDefault(number, 0L));
  }

  Blob contents(long number) {
    return store.blob(Long.toString(number));
  }

  void touch(long number, long millis) {
    times.put(number, millis);
  }

  long create(Path path, boolean folder) throws IOException {
    if (find(path) != null) {
      throw new FileAlreadyExistsException(path.toString());
    }
    String key = key(path);
    Long edge = folder ? times.ceilingKey(Long.MIN_VALUE) : times.floorKey(Long.MAX_VALUE);
    long used = edge == null ? Inode.ROOT : edge;
    long number = folder ? Math.min(used, Inode.ROOT) - 1 : Math.max(used, Inode.ROOT) + 1;
    names.put(key, number);
    touch(number, System.currentTimeMillis());
    return number;
  }

  List<Path> list(Path path) throws IOException {
    long folder = require(path);
    if (!Inode.isFolder(folder)) {
      throw new NotDirectoryException(path.toString());
    }
    List<Path> paths = new ArrayList<>();
    for (String key : within(folder + "/").keySet()) {
      paths.add(path.resolve(key.substring(key.indexOf('/') + 1)));
    }
    return paths;
  }

  void delete(Path path) throws IOException {
    long number = require(path);
    if (!within(number + "/").isEmpty()) {
      throw new DirectoryNotEmptyException(path.toString());
    }
    names.remove(key(path));
    names.put(NAMELESS + number, number);
    discardIfUnused(number);
  }

  void discardIfUnused(long number) {
    for (ProtectedChannel channel : channels) {
      if (channel.number == number) {
        return;
      }
    }
    if (names.containsKey(NAMELESS + number)) {
      discard(number);
    }
  }

  private void discard(long number) {
    names.remove(NAMELESS + number);
    times.remove(number);
    store.drop(Long.toString(number));
  }

  void move(Path from, Path to, boolean replace) throws IOException {
    long number = require(from);
    Long other = find(to);
    if (other != null && other == number) {
      return;
    }
    if (other != null) {
      if (!replace) {
        throw new FileAlreadyExistsException(to.toString());
      }
      delete(to);
    }
    if (absolute(to).startsWith(absolute(from))) {
      throw new FileSystemException(from.toString(), to.toString(), "Invalid argument");
    }
    names.put(key(to), number);
    names.remove(key(from));
  }
}

package dev.cleave.enclave.hook;

import static java.util.Objects.requireNonNull;

import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.nio.file.spi.FileSystemProvider;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Where folders are protected, the JDK asks here about each path. Those in such a folder go to a
 * provider that encrypts, and never to the kernel. A path counts as it is written, since the host
 * decides where links lead.
 */
public final class Folders {
  /** Set where a folder is protected, so that other images lose this code. */
  public static final String PROPERTY = "cleave.protected";

  /** On the class path, where the build has put it. */
  public static final String PROVIDER = "dev.cleave.store.internal.folder.ProtectedFolder";

  private static final Map<Path, FileSystemProvider> OPEN = new HashMap<>();
  private static volatile @Nullable List<Path> roots;

  /** Other names of those folders, through which nothing may go in the clear. */
  private static volatile @Nullable List<Path> aliases;

  /** The thread that is opening a folder's store, and so means the real folder. */
  private static volatile @Nullable Thread opener;

  private Folders() {}

  public static void protect(List<String> folders) throws IOException {
    List<Path> named = new ArrayList<>();
    List<Path> real = new ArrayList<>();
    for (String folder : folders) {
      named.add(Path.of(folder).normalize());
      real.add(Path.of(folder).toRealPath());
    }
    aliases = real;
    roots = named;
  }

  private static @Nullable Path holder(Path path, @Nullable List<Path> folders) {
    if (folders == null || Thread.currentThread().equals(opener)) {
      return null;
    }
    Path whole = path.toAbsolutePath().normalize();
    for (Path folder : folders) {
      if (whole.startsWith(folder)) {
        return folder;
      }
    }
    return null;
  }

  private static @Nullable Path holder(String name, @Nullable List<Path> folders) {
    try {
      return folders == null ? null : holder(Path.of(name), folders);
    } catch (InvalidPathException e) {
      return null;
    }
  }

  public static boolean covers(Path path) {
    return holder(path, roots) != null;
  }

  public static boolean covers(Path one, Path other) {
    return covers(one) || covers(other);
  }

  public static boolean covers(String name) {
    return holder(name, roots) != null;
  }

  public static boolean covers(File file) {
    return covers(file.getPath());
  }

  public static boolean covers(File one, File other) {
    return covers(one) || covers(other);
  }

  public static FileSystemProvider provider(Path one, Path other) {
    return provider(covers(one) ? one : other);
  }

  /**
   * A folder that does not open throws unchecked, or {@code exists} would tell the program that its
   * files are gone.
   */
  public static synchronized FileSystemProvider provider(Path path) {
    Path root = requireNonNull(holder(path, roots));
    FileSystemProvider provider = OPEN.get(root);
    if (provider == null) {
      provider = open(root);
      OPEN.put(root, provider);
    }
    return provider;
  }

  private static FileSystemProvider open(Path root) {
    opener = Thread.currentThread();
    try {
      return Class.forName(PROVIDER, true, ClassLoader.getSystemClassLoader())
          .asSubclass(FileSystemProvider.class)
          .getConstructor(Path.class)
          .newInstance(root);
    } catch (ReflectiveOperationException e) {
      // With no cause, since the host need not have the store's classes.
      String why = (e.getCause() != null ? e.getCause() : e).getMessage();
      throw new UncheckedIOException(why, new IOException(why));
    } finally {
      opener = null;
    }
  }

  /** Before any path goes to the kernel through NIO. */
  public static void refusePath(Path path) {
    if (covers(path) || holder(path, aliases) != null) {
      throw new UnsupportedOperationException(
          covers(path)
              ? "A protected folder has no links, owners, modes, watches or asynchronous channels."
              : "A protected folder must be named as in cleave.toml, and not by where that leads.");
    }
  }

  /** Before a stream of {@code java.io} opens a file. */
  public static void refuseStream(String name) throws FileNotFoundException {
    if (holder(name, roots) != null || holder(name, aliases) != null) {
      throw new FileNotFoundException(
          name + " (in a protected folder, which only Files and FileChannel.open can open)");
    }
  }
}

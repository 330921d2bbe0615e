package dev.cleave.store.internal.folder;

import dev.cleave.Sealing;
import dev.cleave.internal.platform.Crypto;
import dev.cleave.internal.platform.Platforms;
import dev.cleave.store.Counter;
import dev.cleave.store.Store;
import dev.cleave.store.StoreException;
import dev.cleave.store.StoreKey;
import dev.cleave.store.StoreOptions;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.channels.SeekableByteChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.AccessMode;
import java.nio.file.AtomicMoveNotSupportedException;
import java.nio.file.CopyOption;
import java.nio.file.DirectoryStream;
import java.nio.file.FileStore;
import java.nio.file.FileSystem;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.FileAttributeView;
import java.nio.file.attribute.FileTime;
import java.nio.file.spi.FileSystemProvider;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/**
 * Does for the paths in one folder what the JDK's own provider would. The enclave's copy of the JDK
 * passes those calls here, so the paths are its ordinary ones.
 */
public final class ProtectedFolder extends FileSystemProvider {
  // The keys of the table [protected].
  public static final String SECRET_PROPERTY = "cleave.protected.secret";
  public static final String SEALING_PROPERTY = "cleave.protected.sealing";
  public static final String COUNTER_PROPERTY = "cleave.protected.counter";

  public static final String ACCEPT_PROPERTY = "cleave.protected.accept";

  /** Set in the image of a trace, whose data no later image could open. */
  public static final String SCRATCH_PROPERTY = "cleave.protected.scratch";

  /** The JDK hands a stream's writes on in pieces of 8 KiB, and each would be a commit. */
  private static final int STREAM_BUFFER = 1 << 18;

  private static final String FILE = "cleave.store";

  private final Volume volume;

  /** The enclave calls this by name, at the folder's first use. */
  public ProtectedFolder(Path root) throws IOException {
    this(open(root), root);
  }

  public ProtectedFolder(Store store, Path root) {
    try {
      volume = new Volume(store, root);
    } catch (StoreException e) {
      store.close();
      throw e;
    }
  }

  private static Store open(Path root) throws IOException {
    if (Boolean.getBoolean(SCRATCH_PROPERTY)) {
      Path scratch = root.resolve(FILE + "." + UUID.randomUUID());
      Store store = Store.open(scratch, StoreKey.of(Crypto.random(32)));
      Files.delete(scratch);
      return store;
    }
    Path file = root.resolve(FILE);
    if (Files.notExists(file)) {
      requireEmpty(root);
    }
    StoreOptions options = StoreOptions.defaults().name(root.toString());
    String counter = System.getProperty(COUNTER_PROPERTY);
    if (counter != null) {
      options = options.counter(Counter.tpm(Integer.parseInt(counter)));
    }
    return Store.open(
        file,
        key(),
        Boolean.getBoolean(ACCEPT_PROPERTY) ? options.insecureAcceptRollback() : options);
  }

  /** The program would see none of its plain files, and might start afresh beside them. */
  private static void requireEmpty(Path root) throws IOException {
    String[] present = root.toFile().list();
    for (String name : present == null ? new String[0] : present) {
      if (!name.startsWith(FILE) && !name.equals("lost+found")) {
        throw new IOException(
            "The protected folder "
                + root
                + " holds plain files. Move them to a folder that is granted under read, and copy"
                + " them from inside.");
      }
    }
  }

  private static StoreKey key() {
    String secret = System.getProperty(SECRET_PROPERTY);
    if (secret != null) {
      return StoreKey.secret(secret);
    }
    // Neither falls back on the other, or any signature could claim an unsigned image's folder.
    String sealing = System.getProperty(SEALING_PROPERTY);
    boolean toSigner =
        sealing != null
            ? sealing.equals(Sealing.SIGNER.name())
            : Platforms.current().identity().isSigned();
    return StoreKey.sealed(toSigner ? Sealing.SIGNER : Sealing.MEASUREMENT);
  }

  @Override
  public FileChannel newFileChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... ignored)
      throws IOException {
    boolean appends = options.contains(StandardOpenOption.APPEND);
    boolean writes = appends || options.contains(StandardOpenOption.WRITE);
    boolean reads = !writes || options.contains(StandardOpenOption.READ);
    boolean truncates = writes && options.contains(StandardOpenOption.TRUNCATE_EXISTING);
    if (appends && (reads || truncates)) {
      throw new IllegalArgumentException(
          (reads ? "READ + APPEND" : "APPEND + TRUNCATE_EXISTING") + " not allowed");
    }
    synchronized (volume) {
      long number = volume.run(() -> prepare(path, options, writes, truncates));
      ProtectedChannel channel =
          volume.run(() -> new ProtectedChannel(volume, number, reads, writes, appends));
      volume.channels.add(channel);
      if (options.contains(StandardOpenOption.DELETE_ON_CLOSE)) {
        delete(path);
      }
      return channel;
    }
  }

  private long prepare(
      Path path, Set<? extends OpenOption> options, boolean writes, boolean truncates)
      throws IOException {
    if (writes
        && (options.contains(StandardOpenOption.CREATE_NEW)
            || (options.contains(StandardOpenOption.CREATE) && volume.find(path) == null))) {
      return volume.create(path, false);
    }
    long number = volume.require(path);
    if (writes && Inode.isFolder(number)) {
      throw new FileSystemException(path.toString(), null, "Is a directory");
    }
    if (truncates) {
      volume.contents(number).truncate(0);
      volume.touch(number, System.currentTimeMillis());
    }
    return number;
  }

  @Override
  public SeekableByteChannel newByteChannel(
      Path path, Set<? extends OpenOption> options, FileAttribute<?>... ignored)
      throws IOException {
    return newFileChannel(path, options);
  }

  @Override
  public OutputStream newOutputStream(Path path, OpenOption... options) throws IOException {
    Set<OpenOption> all =
        new HashSet<>(
            options.length > 0
                ? List.of(options)
                : List.<OpenOption>of(
                    StandardOpenOption.CREATE, StandardOpenOption.TRUNCATE_EXISTING));
    if (all.contains(StandardOpenOption.READ)) {
      throw new IllegalArgumentException("READ not allowed");
    }
    all.add(StandardOpenOption.WRITE);
    OutputStream direct = Channels.newOutputStream(newFileChannel(path, all));
    return all.contains(StandardOpenOption.SYNC) || all.contains(StandardOpenOption.DSYNC)
        ? direct
        : new BufferedOutputStream(direct, STREAM_BUFFER);
  }

  @Override
  public DirectoryStream<Path> newDirectoryStream(
      Path folder, DirectoryStream.Filter<? super Path> filter) throws IOException {
    return new Listing(volume.run(() -> volume.list(folder)), filter);
  }

  @Override
  public void createDirectory(Path folder, FileAttribute<?>... ignored) throws IOException {
    volume.run(() -> volume.create(folder, true));
  }

  @Override
  public void delete(Path path) throws IOException {
    volume.run(
        () -> {
          volume.delete(path);
          return true;
        });
  }

  /** Either path may be outside this folder. */
  @Override
  public void copy(Path from, Path to, CopyOption... options) throws IOException {
    BasicFileAttributes source = Files.readAttributes(from, BasicFileAttributes.class);
    if (Volume.absolute(from).equals(Volume.absolute(to))) {
      return;
    }
    if (List.of(options).contains(StandardCopyOption.REPLACE_EXISTING)) {
      Files.deleteIfExists(to);
    }
    if (source.isDirectory()) {
      Files.createDirectory(to);
      return;
    }
    try (FileChannel in = FileChannel.open(from);
        FileChannel out =
            FileChannel.open(to, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE)) {
      for (ByteBuffer piece = ByteBuffer.allocate(1 << 20); in.read(piece.clear()) >= 0; ) {
        for (piece.flip(); piece.hasRemaining(); ) {
          out.write(piece);
        }
      }
    }
    if (volume.holds(to) && List.of(options).contains(StandardCopyOption.COPY_ATTRIBUTES)) {
      Files.setLastModifiedTime(to, source.lastModifiedTime());
    }
  }

  @Override
  public void move(Path from, Path to, CopyOption... options) throws IOException {
    boolean atomic = List.of(options).contains(StandardCopyOption.ATOMIC_MOVE);
    if (volume.holds(from) && volume.holds(to)) {
      volume.run(
          () -> {
            volume.move(
                from, to, atomic || List.of(options).contains(StandardCopyOption.REPLACE_EXISTING));
            return true;
          });
    } else if (atomic) {
      throw new AtomicMoveNotSupportedException(
          from.toString(), to.toString(), "Invalid cross-device link");
    } else {
      copy(from, to, options);
      Files.delete(from);
    }
  }

  @Override
  public boolean isSameFile(Path one, Path other) throws IOException {
    if (one.equals(other)) {
      return true;
    }
    for (Path path : List.of(one, other)) {
      Files.readAttributes(path, BasicFileAttributes.class);
    }
    return Volume.absolute(one).equals(Volume.absolute(other));
  }

  @Override
  public boolean isHidden(Path path) {
    return String.valueOf(path.getFileName()).startsWith(".");
  }

  @Override
  public void checkAccess(Path path, AccessMode... modes) throws IOException {
    long number = volume.run(() -> volume.require(path));
    if (!Inode.isFolder(number) && List.of(modes).contains(AccessMode.EXECUTE)) {
      throw new AccessDeniedException(path.toString());
    }
  }

  @Override
  public <A extends BasicFileAttributes> A readAttributes(
      Path path, Class<A> type, LinkOption... ignored) throws IOException {
    if (type != BasicFileAttributes.class) {
      throw unsupported();
    }
    return type.cast(volume.run(() -> volume.stat(volume.require(path))));
  }

  @Override
  public <V extends FileAttributeView> @Nullable V getFileAttributeView(
      Path path, Class<V> type, LinkOption... ignored) {
    return type == BasicFileAttributeView.class ? type.cast(new Times(path)) : null;
  }

  private static UnsupportedOperationException unsupported() {
    return new UnsupportedOperationException("A protected folder has only basic attributes.");
  }

  @Override
  public Map<String, Object> readAttributes(Path path, String names, LinkOption... ignored)
      throws IOException {
    if (names.contains(":") && !names.startsWith("basic:")) {
      throw unsupported();
    }
    return volume
        .run(() -> volume.stat(volume.require(path)))
        .named(names.substring(names.indexOf(':') + 1));
  }

  @Override
  public void setAttribute(Path path, String name, Object value, LinkOption... options) {
    throw unsupported();
  }

  @Override
  public FileSystem newFileSystem(URI uri, Map<String, ?> environment) {
    throw unsupported();
  }

  @Override
  public FileSystem getFileSystem(URI uri) {
    throw unsupported();
  }

  @Override
  public Path getPath(URI uri) {
    throw unsupported();
  }

  @Override
  public FileStore getFileStore(Path path) throws IOException {
    throw new FileSystemException(path.toString(), null, "A protected folder has no file store");
  }

  @Override
  public String getScheme() {
    return "file";
  }

  private final class Times implements BasicFileAttributeView {
    private final Path path;

    Times(Path path) {
      this.path = path;
    }

    @Override
    public String name() {
      return "basic";
    }

    @Override
    public BasicFileAttributes readAttributes() throws IOException {
      return ProtectedFolder.this.readAttributes(path, BasicFileAttributes.class);
    }

    @Override
    public void setTimes(
        @Nullable FileTime modified, @Nullable FileTime accessed, @Nullable FileTime created)
        throws IOException {
      volume.run(
          () -> {
            long number = volume.require(path);
            if (modified != null) {
              volume.touch(number, modified.toMillis());
            }
            return true;
          });
    }
  }
}

package dev.cleave.enclave.hook;

import static java.util.Objects.requireNonNull;

import dev.cleave.boundary.Grants;
import java.io.File;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.AccessDeniedException;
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
 * decides where links lead. So nothing else may be written but under a plain grant's own name.
 */
public final class Folders {
  /** Set where a folder is protected, so that other images lose this code. */
  public static final String PROPERTY = "cleave.protected";

  /** On the class path, where the build has put it. */
  public static final String PROVIDER = "dev.cleave.store.internal.folder.ProtectedFolder";

  private static final int O_WRITE_OR_CREATE = 0x3 | 0x40;

  /** The mode of a {@code RandomAccessFile} that only reads. */
  private static final int READS = 1;

  private static final Map<Path, FileSystemProvider> OPEN = new HashMap<>();
  private static volatile @Nullable List<Path> roots;

  /** What is granted to be written in the clear. */
  private static volatile @Nullable List<Path> plain;

  /** The thread that is opening a folder's store, and so means the real folder. */
  private static volatile @Nullable Thread opener;

  private Folders() {}

  public static void protect(Grants grants) {
    List<Path> named = paths(grants.of(Grants.Kind.PROTECTED));
    List<Path> others = paths(grants.of(Grants.Kind.WRITE));
    others.removeAll(named);
    others.addAll(paths(grants.of(Grants.Kind.DEVICES)));
    // Gramine takes requests for evidence there.
    others.add(Path.of("/dev/attestation"));
    plain = others;
    roots = named;
  }

  private static List<Path> paths(List<String> names) {
    List<Path> paths = new ArrayList<>();
    for (String name : names) {
      paths.add(Path.of(name).normalize());
    }
    return paths;
  }

  /** False while the JVM starts, and for the thread that opens a store. */
  public static boolean guards() {
    return roots != null && !Thread.currentThread().equals(opener);
  }

  private static @Nullable Path holder(Path path, @Nullable List<Path> folders) {
    if (folders == null || !guards()) {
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
    if (covers(path)) {
      throw new UnsupportedOperationException(
          "A protected folder has no links, owners, modes, watches or asynchronous channels.");
    }
  }

  /** Before NIO makes a name. A link could lead it into a protected folder. */
  public static void refuseMaking(Path path) throws AccessDeniedException {
    refusePath(path);
    if (guards() && holder(path, plain) == null) {
      throw notByName(path.toString());
    }
  }

  public static void refuseOpening(Path path, int flags) throws AccessDeniedException {
    if ((flags & O_WRITE_OR_CREATE) != 0) {
      refuseMaking(path);
    }
  }

  /** A {@code SecureDirectoryStream} names a file by an open folder, which could be any. */
  public static void refuseOpeningAt(int flags) throws AccessDeniedException {
    if ((flags & O_WRITE_OR_CREATE) != 0) {
      refuseMakingAt();
    }
  }

  @SuppressWarnings("DoNotCallSuggester") // The build puts the call into the JDK.
  public static void refuseMakingAt() throws AccessDeniedException {
    throw notByName("a file in an open folder");
  }

  private static AccessDeniedException notByName(String name) {
    return new AccessDeniedException(
        name, null, "beside a protected folder, a path to write must start as its grant does");
  }

  /** Before a stream of {@code java.io} opens a file. */
  public static void refuseReader(String name) throws FileNotFoundException {
    if (covers(name)) {
      throw new FileNotFoundException(
          name + " (in a protected folder, which only Files and FileChannel.open can open)");
    }
  }

  public static void refuseWriter(String name) throws FileNotFoundException {
    refuseReader(name);
    if (guards() && holder(name, plain) == null) {
      throw new FileNotFoundException(notByName(name).getMessage());
    }
  }

  public static void refuseRandomAccess(String name, int mode) throws FileNotFoundException {
    refuseReader(name);
    if ((mode & READS) == 0) {
      refuseWriter(name);
    }
  }
}

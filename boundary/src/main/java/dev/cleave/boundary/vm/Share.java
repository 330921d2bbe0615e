package dev.cleave.boundary.vm;

import dev.cleave.boundary.Grants;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * A file or folder of the host that the guest mounts at the same path. No share lies in another, so
 * the guest never mounts on a path that the host could turn into a link.
 *
 * <p>The files port carries the messages of FUSE, each after the share's index. That is 4 bytes,
 * little-endian as they are.
 */
public record Share(Path path, boolean writable) {
  /** The most data in one read or write. */
  public static final int MOST_DATA_BYTES = 1 << 17;

  public static final int MOST_MESSAGE_BYTES = MOST_DATA_BYTES + 4096;

  /** Who the enclave is in the guest, and so who seems to own the files. */
  public static final int USER = 65534;

  public static List<Share> of(Grants grants) {
    return of(grants, Path::of);
  }

  /** For a JVM whose locale may not spell the paths. */
  public static List<Share> of(Grants grants, Function<String, Path> parser) {
    List<Path> writable = paths(grants, Grants.Kind.WRITE, parser);
    TreeSet<Path> sorted = new TreeSet<>(writable);
    sorted.addAll(paths(grants, Grants.Kind.READ, parser));
    List<Share> shares = new ArrayList<>();
    for (Path path : sorted) {
      boolean wanted = !isGuestsOwn(path);
      for (Share outer : shares) {
        wanted &= !path.startsWith(outer.path);
      }
      if (wanted) {
        boolean written = false;
        for (Path inner : writable) {
          written |= inner.startsWith(path);
        }
        shares.add(new Share(path, written));
      }
    }
    return shares;
  }

  public static List<Path> paths(Grants grants, Grants.Kind kind, Function<String, Path> parser) {
    List<Path> paths = new ArrayList<>();
    for (String path : grants.of(kind)) {
      paths.add(parser.apply(path).normalize());
    }
    return paths;
  }

  /** Whether a path describes the kernel that it is read under. */
  public static boolean isGuestsOwn(Path path) {
    return path.startsWith("/proc")
        || path.startsWith("/sys")
        || (path.startsWith("/dev") && !path.startsWith("/dev/shm"));
  }
}

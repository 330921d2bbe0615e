package dev.cleave.host;

import static dev.cleave.internal.Settings.variable;
import static java.util.Objects.requireNonNull;

import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/** The folders into which packed images may be unpacked. */
public final class ImageCache {
  private static final String VARIABLE = "CLEAVE_CACHE";
  private static final Set<PosixFilePermission> PRIVATE =
      PosixFilePermissions.fromString("rwx------");

  private ImageCache() {}

  /** Work in a folder, which fails if the folder will not do. */
  public interface Use<T> {
    T apply(Path cache) throws IOException;
  }

  /** Uses the first folder that will do. */
  public static <T> T choose(Use<T> use) throws IOException {
    List<String> failures = new ArrayList<>();
    for (Path cache : candidates()) {
      try {
        prepare(cache);
        return use.apply(cache);
      } catch (IOException e) {
        failures.add(cache + " " + describe(e));
      }
    }
    throw new IOException(
        "There is no folder to run an image from: "
            + String.join("; ", failures)
            + ". Set "
            + VARIABLE
            + " to one that this user can write to and run programs from.");
  }

  private static List<Path> candidates() {
    String chosen = variable(VARIABLE, "");
    if (!chosen.isEmpty()) {
      return List.of(Path.of(chosen).toAbsolutePath().normalize().resolve("cleave-images"));
    }
    String home = variable("HOME", System.getProperty("user.home", ""));
    String own = "cleave-images-" + System.getProperty("user.name", "").replaceAll("\\W", "_");
    return Stream.of(
            Path.of(variable("XDG_CACHE_HOME", home + "/.cache"), "cleave-images"),
            Path.of(System.getProperty("java.io.tmpdir", "/tmp"), own).toAbsolutePath())
        .filter(Path::isAbsolute)
        .map(Path::normalize)
        .toList();
  }

  /** Makes the folder, and refuses one where another user could swap a file after it was hashed. */
  private static void prepare(Path cache) throws IOException {
    boolean posix = cache.getFileSystem().supportedFileAttributeViews().contains("posix");
    Files.createDirectories(requireNonNull(cache.getParent()));
    try {
      if (posix) {
        Files.createDirectory(cache, PosixFilePermissions.asFileAttribute(PRIVATE));
      } else {
        Files.createDirectory(cache);
      }
    } catch (FileAlreadyExistsException e) {
      // It is checked below like a new one.
    }
    if (!Files.isDirectory(cache, LinkOption.NOFOLLOW_LINKS)) {
      throw new IOException("is a link or a file");
    }
    if (posix && !PRIVATE.containsAll(Files.getPosixFilePermissions(cache))) {
      throw new IOException("is open to other users");
    }
    Path probe = Files.createTempFile(cache, "probe", "");
    try {
      if (posix && !Files.getOwner(probe).equals(Files.getOwner(cache))) {
        throw new IOException("belongs to another user");
      }
      if (posix && !canRun(probe)) {
        throw new IOException("is on a file system that is mounted noexec");
      }
    } finally {
      Files.delete(probe);
    }
  }

  /** Makes a file of this user's executable, and returns whether its file system lets it run. */
  public static boolean canRun(Path file) {
    return file.toFile().setExecutable(true) && Files.isExecutable(file);
  }

  /** What is wrong with a folder, to follow its name. */
  public static String describe(IOException failure) {
    if (failure instanceof FileSystemException refused) {
      return "cannot be written ("
          + Objects.requireNonNullElse(refused.getReason(), "permission denied")
          + ")";
    }
    String text = String.valueOf(failure.getMessage());
    return Character.isLowerCase(text.charAt(0)) ? text : "cannot be written (" + text + ")";
  }
}

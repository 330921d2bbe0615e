package dev.cleave.partition.disk;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;

/** Whole-folder operations. */
public final class Folders {
  private Folders() {}

  /**
   * Copies contents, following links. Files get the user's usual permissions, and stay executable.
   */
  public static void copy(Path from, Path to) throws IOException {
    for (Path source : walk(from)) {
      Path target = to.resolve(from.relativize(source));
      if (Files.isDirectory(source)) {
        Files.createDirectories(target);
      } else {
        try (InputStream in = Files.newInputStream(source)) {
          Files.copy(in, target);
        }
        if (Files.isExecutable(source)) {
          target.toFile().setExecutable(true, false);
        }
      }
    }
  }

  /** Deletes a file or folder if it exists. It never follows a link. */
  public static void delete(Path root) throws IOException {
    if (Files.exists(root, LinkOption.NOFOLLOW_LINKS)) {
      for (Path path : walk(root).reversed()) {
        Files.delete(path);
      }
    }
  }

  /** A folder and all in it, each folder before its contents. */
  public static List<Path> walk(Path root) throws IOException {
    try (Stream<Path> all = Files.walk(root)) {
      return all.toList();
    } catch (UncheckedIOException e) {
      throw e.getCause();
    }
  }
}

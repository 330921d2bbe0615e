package dev.cleave.partition.write;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.CREATE_NEW;

import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.report.Page;
import dev.cleave.partition.report.Sarif;
import dev.cleave.partition.report.SecretFlows;
import java.io.IOException;
import java.nio.file.DirectoryNotEmptyException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;

/**
 * Holds the reports of a build that leaks refused. It lies beside the output folder, whose reports
 * must go on describing its image. Its files are replaced only if its marker says that they are
 * Cleave's.
 */
public record RefusedFolder(Path path) {
  /** The marker is last, so that it outlives what it vouches for. */
  private static final List<String> OWN =
      List.of(Page.FILE_NAME, Sarif.FILE_NAME, Inputs.REFUSED_MARKER);

  public static RefusedFolder beside(Path out) {
    Path named = out.endsWith(".") || out.endsWith("..") ? out.toAbsolutePath().normalize() : out;
    return new RefusedFolder(
        Path.of((named.toString().isEmpty() ? named.toAbsolutePath() : named) + ".refused"));
  }

  /** Returns the page. */
  public Path write(SecretFlows secrets) throws IOException {
    removeOwnFiles();
    if (Files.isSymbolicLink(path)) {
      throw new FileAlreadyExistsException(path.toString());
    }
    Files.createDirectories(path);
    for (String name : OWN) {
      if (Files.exists(path.resolve(name), NOFOLLOW_LINKS)) {
        throw new FileAlreadyExistsException(path.resolve(name).toString());
      }
    }
    create(Inputs.REFUSED_MARKER, "cleave-refused 1\n");
    create(Sarif.FILE_NAME, Sarif.of(secrets));
    return create(Page.FILE_NAME, Page.ofRefusal(secrets));
  }

  private Path create(String name, String text) throws IOException {
    return Files.write(path.resolve(name), text.getBytes(UTF_8), CREATE_NEW);
  }

  /** Removes the reports, and then the folder unless the user keeps something in it. */
  public void remove() throws IOException {
    if (removeOwnFiles()) {
      try {
        Files.delete(path);
      } catch (DirectoryNotEmptyException e) {
        // The rest is the user's.
      }
    }
  }

  private boolean removeOwnFiles() throws IOException {
    boolean marked =
        Files.isDirectory(path, NOFOLLOW_LINKS)
            && Files.isRegularFile(path.resolve(Inputs.REFUSED_MARKER), NOFOLLOW_LINKS);
    if (marked) {
      for (String name : OWN) {
        Files.deleteIfExists(path.resolve(name));
      }
    }
    return marked;
  }
}

package dev.cleave.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostic;
import dev.cleave.partition.report.Leaks;
import dev.cleave.partition.report.Sarif;
import dev.cleave.partition.report.SecretFlows;
import dev.cleave.partition.write.RefusedFolder;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;

/** The reports that {@code cleave build} writes outside its output folder. */
final class LeakReports {
  private static final int HEAD_BYTES = 512;

  private final RefusedFolder refused;
  private final Optional<Path> sarif;

  /** Refuses, before any work is done, a file that --sarif must not write. */
  LeakReports(Path out, Optional<Path> sarif) {
    this.refused = RefusedFolder.beside(out);
    this.sarif = sarif;
    sarif.ifPresent(file -> check(file, out, refused.path()));
  }

  private static void check(Path file, Path... ownFolders) {
    for (Path folder : ownFolders) {
      if (file.toAbsolutePath().normalize().startsWith(folder.toAbsolutePath().normalize())) {
        throw new BuildFailure(
            "--sarif " + file,
            "this lies in " + folder + ", which gets a " + Sarif.FILE_NAME + " of its own",
            "Name a file elsewhere.");
      }
    }
    try {
      if (Files.isDirectory(file) || (Files.isRegularFile(file) && !isReplaceable(file))) {
        throw new BuildFailure(
            "--sarif " + file,
            "this exists, and is not a SARIF file",
            "Name a new file, or one that ends in .sarif.");
      }
    } catch (IOException e) {
      throw unwritable(file, e).toFailure();
    }
  }

  private static boolean isReplaceable(Path file) throws IOException {
    if (file.toString().matches("(?s).*\\.sarif(\\.json)?")) {
      return true;
    }
    try (InputStream in = Files.newInputStream(file)) {
      String head = new String(in.readNBytes(HEAD_BYTES), ISO_8859_1);
      return head.isBlank() || head.matches("(?s)\\s*\\{.*\"\\$schema\": *\"[^\"]*sarif.*");
    }
  }

  /** After a build that succeeded, or that {@code dist} held already. */
  void built(Path dist) throws IOException {
    try {
      refused.remove();
    } catch (IOException e) {
      System.err.println(
          new Diagnostic(
                  refused.path().toString(),
                  "the reports of an earlier build remain (" + BuildFailure.describe(e) + ")",
                  "Remove them.")
              .format("warning"));
    }
    if (sarif.isPresent()) {
      Optional<Diagnostic> problem =
          write(sarif.get(), Files.readString(dist.resolve(Sarif.FILE_NAME)));
      if (problem.isPresent()) {
        throw problem.get().toFailure();
      }
    }
  }

  /** The same failure, which ends by saying where its reports are. */
  BuildFailure refused(Leaks.Refusal refusal) {
    SecretFlows secrets = refusal.secrets();
    String cause = "the build is refused for " + SecretFlows.count(secrets.leaks().size(), "leak");
    Diagnostic last;
    try {
      last = new Diagnostic("", cause, "See each whole path in " + refused.write(secrets));
    } catch (IOException e) {
      last =
          new Diagnostic(
              refused.path().toString(),
              cause + ", and its reports cannot be written (" + BuildFailure.describe(e) + ")",
              "Make room for them there, or give --out another folder.");
    }
    BuildFailure failure = refusal.followedBy(last);
    return sarif
        .flatMap(file -> write(file, Sarif.of(secrets)))
        .map(failure::followedBy)
        .orElse(failure);
  }

  /** Returns what went wrong, if anything did. */
  private static Optional<Diagnostic> write(Path file, String text) {
    try {
      Path folder = file.getParent();
      if (folder != null) {
        Files.createDirectories(folder);
      }
      Files.write(file, text.getBytes(UTF_8));
      return Optional.empty();
    } catch (IOException e) {
      return Optional.of(unwritable(file, e));
    }
  }

  private static Diagnostic unwritable(Path file, IOException e) {
    return new Diagnostic(
        "--sarif " + file,
        "this cannot be written (" + BuildFailure.describe(e) + ")",
        "Check its permissions and the free space, or name another file.");
  }
}

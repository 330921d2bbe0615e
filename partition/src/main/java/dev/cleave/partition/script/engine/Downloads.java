package dev.cleave.partition.script.engine;

import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostic;
import dev.cleave.partition.disk.Cache;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.net.URLConnection;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.security.DigestInputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.function.Consumer;

/** Brings an engine's jars into the user's cache on first use. Only the pinned bytes get there. */
final class Downloads {
  private static final String VARIABLE = "CLEAVE_REPOSITORY";
  private static final String CENTRAL = "https://repo.maven.apache.org/maven2";
  private static final int PATIENCE_MILLIS = 60_000;

  private Downloads() {}

  static Path folder() {
    return Cache.root().resolve("engines");
  }

  static Path jar(Artifact artifact) {
    return folder().resolve(artifact.sha256().substring(0, 16)).resolve(artifact.fileName());
  }

  static void fetchMissing(List<Artifact> artifacts, Consumer<String> progress) {
    List<Artifact> missing =
        artifacts.stream().filter(one -> jar(one).toFile().length() != one.bytes()).toList();
    missing.forEach(Downloads::fetch);
    if (!missing.isEmpty()) {
      progress.accept(
          String.format(
              Locale.ROOT,
              "Fetched %.0f MB of the script engine into %s",
              missing.stream().mapToLong(Artifact::bytes).sum() / 1e6,
              Diagnostic.plain(folder().toString())));
    }
  }

  private static void fetch(Artifact artifact) {
    Optional<String> chosen =
        Optional.ofNullable(System.getenv(VARIABLE)).filter(url -> !url.isEmpty());
    String repository = chosen.orElse(CENTRAL);
    Path local = Path.of(System.getProperty("user.home"), ".m2/repository", artifact.path());
    String place = artifact.coordinates().group() + ":" + artifact.fileName();
    try {
      if (chosen.isEmpty() && Files.isReadable(local) && copy(local.toUri(), artifact)) {
        return;
      }
      if (!copy(URI.create(repository.replaceFirst("/*$", "/") + artifact.path()), artifact)) {
        throw new BuildFailure(
            place,
            "the repository sent other bytes than Cleave expects, so they were thrown away",
            "Check what " + VARIABLE + " or your proxy serves.");
      }
    } catch (IOException | IllegalArgumentException e) {
      throw new BuildFailure(
          place,
          "scripts need this jar, and it could not be fetched into "
              + folder()
              + " ("
              // The message may quote the address, and a password in it.
              + e.getClass().getSimpleName()
              + ")",
          "Check the network and the free space, or set "
              + VARIABLE
              + " to the https: or file: address of a Maven repository that has it.");
    }
  }

  /** Returns whether the source had the right bytes. */
  private static boolean copy(URI source, Artifact artifact) throws IOException {
    Path target = jar(artifact);
    Path draft = Files.createTempFile(Files.createDirectories(target.getParent()), "draft", "");
    try {
      URLConnection connection = source.toURL().openConnection();
      connection.setConnectTimeout(PATIENCE_MILLIS);
      connection.setReadTimeout(PATIENCE_MILLIS);
      MessageDigest digest = MessageDigest.getInstance("SHA-256");
      try (InputStream in = new DigestInputStream(connection.getInputStream(), digest)) {
        Files.copy(in, draft, StandardCopyOption.REPLACE_EXISTING);
      }
      if (!HexFormat.of().formatHex(digest.digest()).equals(artifact.sha256())) {
        return false;
      }
      Files.move(draft, target, StandardCopyOption.ATOMIC_MOVE);
      return true;
    } catch (NoSuchAlgorithmException e) {
      throw new AssertionError("every JDK has SHA-256", e);
    } finally {
      Files.deleteIfExists(draft);
    }
  }
}

package dev.cleave.partition.disk;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.host.Listing;
import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import java.util.Comparator;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.function.Supplier;
import java.util.stream.Stream;
import java.util.zip.CRC32C;

/**
 * Keeps linked runtimes and the JDK's sizes between builds. It is only ever a shortcut: an entry
 * that is missing, damaged or cannot be written is made again.
 */
public final class Cache {
  private static final int MOST_RUNTIMES = 32;

  private final Path folder;

  private Cache(Path folder) {
    this.folder = folder;
  }

  /** The user's cache for the JDK that runs the build. */
  public static Cache standard() {
    return of(Path.of(System.getProperty("java.home")));
  }

  /** The same for any JDK. What is stored depends on the one that links it, too. */
  public static Cache of(Path home) {
    File classes = home.resolve("lib/modules").toFile();
    String jdk =
        classes + " " + Runtime.version() + " " + classes.length() + " " + classes.lastModified();
    return new Cache(root().resolve("v2-" + digest(jdk)));
  }

  /** The folder of all that Cleave caches for this user. */
  public static Path root() {
    return variable("XDG_CACHE_HOME")
        .map(Path::of)
        .orElseGet(
            () -> Path.of(variable("HOME").orElse(System.getProperty("user.home")), ".cache"))
        .resolve("cleave");
  }

  private static Optional<String> variable(String name) {
    return Optional.ofNullable(System.getenv(name)).filter(value -> !value.isEmpty());
  }

  private static String digest(String text) {
    return Listing.sha256(text.getBytes(UTF_8)).substring(0, 16);
  }

  /**
   * Copies a stored folder to {@code target}, and returns false if there is none or it has changed.
   */
  public boolean restore(String key, Path target) throws IOException {
    Path entry = folder.resolve(digest(key));
    try {
      String checksum = Files.readString(entry.resolve("checksum"));
      Folders.copy(entry.resolve("files"), target);
      Files.setLastModifiedTime(entry, FileTime.from(Instant.now()));
      if (checksum(target).equals(checksum)) {
        return true;
      }
      Folders.delete(entry);
    } catch (IOException e) {
      // Not there, or not whole.
    }
    Folders.delete(target);
    return false;
  }

  /** Against accidents only: whoever can write to this user's cache can replace the tool too. */
  private static String checksum(Path root) throws IOException {
    StringBuilder text = new StringBuilder();
    for (Path file : Folders.walk(root).stream().filter(Files::isRegularFile).sorted().toList()) {
      CRC32C checksum = new CRC32C();
      checksum.update(Files.readAllBytes(file));
      text.append(checksum.getValue()).append(' ').append(root.relativize(file)).append('\n');
    }
    return text.toString();
  }

  public void store(String key, Path source) {
    publish(
        digest(key),
        draft -> {
          Folders.copy(source, draft.resolve("files"));
          Files.writeString(draft.resolve("checksum"), checksum(source));
        });
    dropOldest();
  }

  private void dropOldest() {
    try (Stream<Path> entries = Files.list(folder)) {
      for (Path old :
          entries
              .filter(entry -> Files.exists(entry.resolve("checksum")))
              .sorted(Comparator.comparingLong(entry -> -entry.toFile().lastModified()))
              .skip(MOST_RUNTIMES)
              .toList()) {
        Folders.delete(old);
      }
    } catch (IOException | IllegalArgumentException e) {
      // Another build is using the folder, and a later one will do it.
    }
  }

  /** Returns the stored text, if {@code whole} accepts it, or else computes and stores it. */
  public String text(String key, Predicate<String> whole, Supplier<String> compute) {
    try {
      String stored = Files.readString(folder.resolve(key).resolve("text"));
      if (whole.test(stored)) {
        return stored;
      }
    } catch (IOException e) {
      // Not there yet.
    }
    String text = compute.get();
    publish(key, draft -> Files.writeString(draft.resolve("text"), text));
    return text;
  }

  private interface Filler {
    void fill(Path draft) throws IOException;
  }

  /** An entry appears whole or not at all, so concurrent builds can share the cache. */
  private void publish(String name, Filler filler) {
    try {
      Path draft = Files.createTempDirectory(Files.createDirectories(folder), "draft");
      try {
        filler.fill(draft);
        Files.move(draft, folder.resolve(name), StandardCopyOption.ATOMIC_MOVE);
      } finally {
        Folders.delete(draft);
      }
    } catch (IOException e) {
      // Read-only, full, or another build was quicker.
    }
  }
}

package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.Callable;
import java.util.jar.JarOutputStream;
import java.util.jar.Manifest;
import java.util.zip.ZipEntry;

/** File helpers without checked exceptions. */
final class Io {
  interface Action {
    void run() throws Exception;
  }

  private static final Path SCRATCH = get(() -> open(Files.createTempDirectory("cleave-test")));

  static {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> delete(SCRATCH)));
  }

  private Io() {}

  static <T> T get(Callable<T> action) {
    try {
      return action.call();
    } catch (Exception e) {
      throw new IllegalStateException(e);
    }
  }

  static void run(Action action) {
    get(
        () -> {
          action.run();
          return true;
        });
  }

  /** Fails if the condition has not come true within half a minute. */
  static void await(Callable<Boolean> condition) {
    for (int tries = 0; !get(condition); tries++) {
      assertThat(tries).as("tenths of a second waited").isLessThan(300);
      run(() -> Thread.sleep(100));
    }
  }

  /** A new folder that every user may write to, and that goes when the tests end. */
  static Path scratch() {
    return get(() -> open(Files.createTempDirectory(SCRATCH, "t")));
  }

  private static Path open(Path folder) throws IOException {
    return Files.setPosixFilePermissions(folder, PosixFilePermissions.fromString("rwxrwxrwx"));
  }

  static void delete(Path root) {
    run(() -> dev.cleave.partition.disk.Folders.delete(root));
  }

  static String read(Path file) {
    return get(() -> Files.readString(file));
  }

  static Path write(Path file, byte[] bytes) {
    return get(
        () -> {
          Files.createDirectories(file.getParent());
          return Files.write(file, bytes);
        });
  }

  static Path write(Path file, String text) {
    return write(file, text.getBytes(UTF_8));
  }

  static Path copy(Path from, Path to) {
    new Command("cp", "-R", from, to).run().succeeded();
    return to;
  }

  /** The files under a folder, by relative path. */
  static SortedMap<String, byte[]> files(Path root) {
    SortedMap<String, byte[]> files = new TreeMap<>();
    for (Path file : get(() -> dev.cleave.partition.disk.Folders.walk(root))) {
      if (Files.isRegularFile(file)) {
        files.put(root.relativize(file).toString(), get(() -> Files.readAllBytes(file)));
      }
    }
    return files;
  }

  static SortedMap<String, byte[]> unzip(Path jar) {
    return get(
        () -> {
          try (FileSystem zip = FileSystems.newFileSystem(jar)) {
            return files(zip.getPath("/"));
          }
        });
  }

  /** Writes a jar. Each header is a line of its manifest. */
  static Path jar(Path file, Map<String, byte[]> entries, String... headers) {
    String manifest = "Manifest-Version: 1.0\n" + String.join("\n", headers) + "\n";
    run(
        () -> {
          Files.createDirectories(file.getParent());
          try (JarOutputStream jar =
              new JarOutputStream(
                  Files.newOutputStream(file),
                  new Manifest(new ByteArrayInputStream(manifest.getBytes(UTF_8))))) {
            for (Map.Entry<String, byte[]> entry : entries.entrySet()) {
              jar.putNextEntry(new ZipEntry(entry.getKey()));
              jar.write(entry.getValue());
            }
          }
        });
    return file;
  }
}

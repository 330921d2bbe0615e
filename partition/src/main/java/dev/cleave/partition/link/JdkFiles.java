package dev.cleave.partition.link;

import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.disk.Folders;
import dev.cleave.partition.read.Jdk;
import dev.cleave.partition.read.NamedJdks;
import java.io.File;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Copies from a JDK the files that are not classes. */
public final class JdkFiles {
  private static final List<String> JVM =
      List.of(
          "bin/java",
          "lib/jvm.cfg",
          "lib/libjli.so",
          "lib/libjava.so",
          "lib/libjimage.so",
          "lib/server/libjvm.so");

  private JdkFiles() {}

  /** Those that an image may want, by their paths in the JDK's folder. */
  public static List<String> list(Path home) {
    return Stream.of("conf", "lib").flatMap(folder -> below(home, folder).stream()).toList();
  }

  private static List<String> below(Path home, String path) {
    if (!Files.exists(home.resolve(path))) {
      return List.of();
    }
    try (Stream<Path> all = Files.walk(home.resolve(path), FileVisitOption.FOLLOW_LINKS)) {
      return all.filter(Files::isRegularFile)
          .filter(Files::isReadable)
          .map(file -> home.relativize(file).toString().replace(File.separatorChar, '/'))
          // A file manager leaves hidden files in the folders that it has shown.
          .filter(file -> !file.contains("/."))
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Those that every image needs, and this JDK has not. */
  public static List<String> missing(Path home) {
    return JVM.stream().filter(file -> !Files.exists(home.resolve(file))).toList();
  }

  /** Each path may be a folder. The licences of the modules come along. */
  static void copy(Jdk jdk, Collection<String> paths, Collection<String> modules, Path runtime)
      throws IOException {
    Path home = jdk.folder();
    if (!missing(home).isEmpty()) {
      throw new BuildFailure(
          home.toString(),
          "this JDK has no " + missing(home).getFirst(),
          "Use an OpenJDK 25, such as Eclipse Temurin's, as CLEAVE_JDK or the target's JDK.");
    }
    copy(
        jdk,
        Stream.of(JVM.stream(), paths.stream(), modules.stream().map(module -> "legal/" + module))
            .flatMap(some -> some)
            .toList(),
        runtime);
  }

  static void copy(Jdk jdk, List<String> paths, Path runtime) throws IOException {
    Path home = jdk.folder();
    for (String file :
        paths.stream().flatMap(path -> below(home, path).stream()).distinct().toList()) {
      if (jdk.isNamed()) {
        NamedJdks.requireOwn(home, home.resolve(file));
      }
      Files.createDirectories(runtime.resolve(file).getParent());
      Folders.copy(home.resolve(file), runtime.resolve(file));
    }
  }
}

package dev.cleave.partition.link;

import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.disk.Folders;
import dev.cleave.partition.read.Jdk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.FileVisitOption;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Collection;
import java.util.List;
import java.util.stream.Stream;

/** Copies from the JDK that runs the build the files that are not classes. */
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
  public static List<String> list() {
    return Stream.of("conf", "lib").flatMap(folder -> below(folder).stream()).toList();
  }

  private static List<String> below(String path) {
    if (!Files.exists(Jdk.home().resolve(path))) {
      return List.of();
    }
    try (Stream<Path> all = Files.walk(Jdk.home().resolve(path), FileVisitOption.FOLLOW_LINKS)) {
      return all.filter(Files::isRegularFile)
          .filter(Files::isReadable)
          .map(file -> Jdk.home().relativize(file).toString())
          .sorted()
          .toList();
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** Those that every image needs, and this JDK has not. */
  public static List<String> missing() {
    return JVM.stream().filter(file -> !Files.exists(Jdk.home().resolve(file))).toList();
  }

  /** Each path may be a folder. The licences of the modules come along. */
  static void copy(Collection<String> paths, Collection<String> modules, Path runtime)
      throws IOException {
    if (!missing().isEmpty()) {
      throw new BuildFailure(
          Jdk.home().toString(),
          "this JDK has no " + missing().getFirst(),
          "Set CLEAVE_JDK to an OpenJDK 25, such as Eclipse Temurin's.");
    }
    copy(
        Stream.of(JVM.stream(), paths.stream(), modules.stream().map(module -> "legal/" + module))
            .flatMap(some -> some)
            .toList(),
        runtime);
  }

  static void copy(List<String> paths, Path runtime) throws IOException {
    for (String file : paths.stream().flatMap(path -> below(path).stream()).distinct().toList()) {
      Files.createDirectories(runtime.resolve(file).getParent());
      Folders.copy(Jdk.home().resolve(file), runtime.resolve(file));
    }
  }
}

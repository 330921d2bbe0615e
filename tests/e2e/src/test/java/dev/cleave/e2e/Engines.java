package dev.cleave.e2e;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;

/** The real engines, and the examples that run on them. */
final class Engines {
  static final Path EXAMPLES = Command.ROOT.resolve("examples");
  private static final Map<String, Path> fetched = new ConcurrentHashMap<>();

  private Engines() {}

  /** The folder of an engine's jars. */
  static Path jars(String engine) {
    return fetched.computeIfAbsent(
        engine,
        _ -> {
          Command fetch = new Command(EXAMPLES.resolve("engines/fetch"), engine).patiently();
          return Path.of(fetch.run().succeeded().out().strip());
        });
  }

  static List<Path> list(Path folder) {
    return Io.get(
        () -> {
          try (Stream<Path> files = Files.list(folder)) {
            return files.sorted().toList();
          }
        });
  }

  static Path jarOf(String example) {
    return EXAMPLES.resolve(example + "/target/" + example + ".jar");
  }

  static Path librariesOf(String example) {
    return EXAMPLES.resolve(example + "/target/lib");
  }

  static String configurationOf(String example) {
    return Io.read(EXAMPLES.resolve(example + "/cleave.toml"));
  }

  /** An example with the classes of {@code src/test/engines/FOLDER} added. */
  static App extended(String example, String folder, Path engine) {
    Map<String, String> sources = new TreeMap<>();
    Io.files(Path.of("src/test/engines", folder))
        .forEach((name, bytes) -> sources.put(name, new String(bytes, UTF_8)));
    List<Path> libraries =
        Stream.of(List.of(jarOf(example)), list(librariesOf(example)), list(engine))
            .flatMap(List::stream)
            .toList();
    SortedMap<String, byte[]> classes = App.javac(17, libraries, sources);
    classes.putAll(Io.files(EXAMPLES.resolve(example + "/target/classes")));
    return App.of(classes);
  }

  /** What one of an example's classes prints. */
  static Path generate(String example, String mainClass, int size) {
    Command command = Command.java(Command.JDK_25, "-cp", jarOf(example), mainClass, size);
    return Io.write(Io.scratch().resolve("plain"), command.run().succeeded().out());
  }

  /** The sorted lines of the parts that an engine wrote. */
  static List<String> linesIn(Path output) {
    return list(output).stream()
        .filter(file -> file.getFileName().toString().startsWith("part-"))
        .flatMap(file -> Io.read(file).lines())
        .sorted()
        .toList();
  }
}

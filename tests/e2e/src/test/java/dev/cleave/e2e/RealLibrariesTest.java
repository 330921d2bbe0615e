package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/**
 * Each program in {@code tests/libraries} does the same in a shredded image of its own as unsplit.
 */
class RealLibrariesTest {
  private static final Path TARGET = Command.ROOT.resolve("tests/libraries/target");

  /** The jars of those that need more than the one of their own name. */
  private static final Map<String, String> JARS =
      Map.of(
          "tink", "tink|protobuf|gson", "bouncycastle", "bcprov", "guava", "guava|failureaccess");

  static List<String> programs() {
    return Stream.of(TARGET.resolve("test-classes/libraries").toFile().list())
        .filter(name -> name.matches(System.getProperty("libraries", ".*")))
        .sorted()
        .toList();
  }

  /** The libraries' jars whose names start with a pattern. */
  static List<Path> jars(String pattern) {
    return Stream.of(TARGET.resolve("lib").toFile().listFiles())
        .filter(jar -> jar.getName().matches("(" + pattern + ")-.*"))
        .map(File::toPath)
        .sorted()
        .toList();
  }

  @ParameterizedTest(name = "{0}")
  @MethodSource("programs")
  @Thorough
  void behavesAsUnsplit(String name) {
    Map<String, byte[]> entries = Io.files(TARGET.resolve("test-classes"));
    entries
        .keySet()
        .removeIf(
            path -> path.startsWith("libraries/") && !path.startsWith("libraries/" + name + "/"));
    App app = new App(Io.scratch());
    Io.jar(app.jar(), entries, "Main-Class: libraries." + name + ".Main");
    String jars = App.classPath(jars(JARS.getOrDefault(name, name)));
    Result expected =
        Command.java(
                Command.JDK_25,
                "--enable-native-access=ALL-UNNAMED",
                "--sun-misc-unsafe-memory-access=allow",
                "-cp",
                app.jar() + ":" + jars,
                "libraries." + name + ".Main")
            .merged()
            .run()
            .succeeded();
    assertThat(expected.out()).isNotBlank();
    assertThat(app.built("--classpath", jars).split().merged().run().out())
        .isEqualTo(expected.out());
    if (name.equals("bouncycastle")) {
      // It keeps all of its algorithms, until a trace says which are used.
      long all = app.methods();
      Command.cleave("trace", "app.jar", "--classpath", jars, "--out", "app.trace")
          .in(app.folder())
          .run()
          .succeeded();
      app.configured("trace = ['app.trace']").built("--classpath", jars);
      assertThat(app.split().merged().run().out()).isEqualTo(expected.out());
      assertThat(app.methods()).isLessThan(all * 4 / 5);
    }
    Io.delete(app.folder());
  }
}

package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The measurement: the same for the same inputs, and checked before anything runs. */
class ImageTest {
  private static final String SOURCE =
      """
      @Trusted class Counter {
        private final Map<String, Integer> counts = new TreeMap<>();
        Map<String, Integer> add(String word) { counts.merge(word, 1, Integer::sum); return counts; }
      }
      public class Main {
        public static void main(String[] args) { System.out.println(new Counter().add("TITLE")); }
      }
      """;

  private static App app;

  @BeforeAll
  static void build() {
    app = App.of(SOURCE).built();
  }

  @Test
  void anotherFolderTimeZoneLocaleAndUserGiveTheSameMeasurement() {
    Path folder = Io.scratch().resolve("büro 2");
    Map<String, byte[]> reversed = App.compile(17, List.of(), SOURCE).reversed();
    Io.jar(folder.resolve("other name.jar"), reversed, "Main-Class: app.Main");
    Path tool =
        Io.copy(Command.TOOL.getParent(), Io.scratch().resolve("tool")).resolve("cleave.jar");
    Path out = Io.scratch().resolve("çıktı");
    Command.java(
            Command.JDK_25,
            "-Duser.language=tr",
            "-Duser.country=TR",
            "-Dfile.encoding=ISO-8859-9",
            "-jar",
            tool,
            "build",
            "other name.jar",
            "--out",
            out)
        .in(folder)
        .env("TZ", "Pacific/Chatham")
        .env("XDG_CACHE_HOME", Io.scratch().toString())
        .unprivileged()
        .run()
        .succeeded();

    assertThat(Command.cleave("measure", out).run().succeeded().lines())
        .containsExactly(app.measurement());
    assertThat(
            Command.java(Command.JDK_25, "-jar", out.resolve("host.jar")).run().succeeded().lines())
        .containsExactly("{TITLE=1}");
  }

  @Test
  void theMeasurementCanBeComputedWithoutCleave() {
    String recipe =
        "{ echo 'cleave-image 1'; find . -type f -printf '%P\\n' | LC_ALL=C sort | xargs -d '\\n"
            + "' sha512sum; } | sha256sum";
    assertThat(new Command("sh", "-c", recipe).in(app.dist().resolve("enclave")).run().out())
        .startsWith(app.measurement());
  }

  @Test
  @Thorough
  void theMeasurementFollowsTrustedCodeAndSettingsButNotHostCode() {
    assertThat(App.of(SOURCE.replace("TITLE", "other")).builtAfresh().measurement())
        .isEqualTo(app.measurement());
    assertThat(App.of(SOURCE.replace("word, 1", "word, 2")).built().measurement())
        .isNotEqualTo(app.measurement());
    assertThat(App.of(SOURCE).configured("memory = \"64M\"").built().measurement())
        .isNotEqualTo(app.measurement());
  }

  @ParameterizedTest
  @CsvSource({
    "printf x >> classes.jar, classes.jar was changed",
    "echo -Dx=1 >> enclave.options, enclave.options was changed",
    "printf x | dd of=runtime/lib/modules bs=1 seek=3000000 conv=notrunc, runtime/lib/modules was"
        + " changed",
    "touch runtime/lib/.extra, runtime/lib/.extra was added",
    "rm runtime/release, runtime/release is missing",
    "mv classes.jar .. && ln -s ../classes.jar, classes.jar was changed",
    "rm -r ../enclave, the folder is missing"
  })
  void aDamagedImageIsRefused(String damage, String message) {
    App copy = new App(Io.copy(app.folder(), Io.scratch().resolve("copy")));
    new Command("sh", "-c", damage).in(copy.dist().resolve("enclave")).run().succeeded();

    Result run = copy.split().run();
    assertThat(run.status()).isEqualTo(1);
    assertThat(run.out()).isEmpty();
    assertThat(run.err()).contains("measurement " + app.measurement(), message);
    Command.cleave("measure", copy.dist()).run().refused(app.measurement(), message);
    Io.delete(copy.folder());
  }

  @Test
  void aMovedDistRunsEvenIfItLostItsModeBits() {
    Path moved = Io.copy(app.dist(), Io.scratch().resolve("moved 100% here"));
    new Command("chmod", "-x", moved.resolve("enclave/runtime/bin/java")).run().succeeded();
    assertThat(
            Command.cleave("run", moved, "--", "--help").in(Path.of("/")).run().succeeded().lines())
        .containsExactly("{TITLE=1}");
  }

  @Test
  @Thorough
  void aDamagedCacheIsNotBelieved() {
    Path cache = Io.scratch();
    App again = App.of(SOURCE);
    Command build =
        Command.cleave("build", again.jar(), "--out", again.dist())
            .env("XDG_CACHE_HOME", cache.toString());
    build.run().succeeded();
    new Command(
            "sh", "-c", "ls cleave/*/*/files/release && echo x | tee -a cleave/*/*/files/release")
        .in(cache)
        .run()
        .succeeded();
    build.run().succeeded();
    assertThat(again.measurement()).isEqualTo(app.measurement());
  }

  @Test
  void callsWorkWhenBothSidesShareOneCore() {
    assertThat(app.split().under("taskset", "-c", "0").run().succeeded().lines())
        .containsExactly("{TITLE=1}");
  }
}

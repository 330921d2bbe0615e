package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.nio.file.Path;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/**
 * Real Maven and Gradle, on JDK 17. {@code tests/builds} has run the Maven builds, with the invoker
 * plugin.
 */
@Thorough
class PluginsTest {
  private static final Path BUILDS = Command.ROOT.resolve("tests/builds/target");
  private static final Path SHOP = BUILDS.resolve("it/shop");

  @Test
  void mavenSplitsSkipsReportsAndSaysWhatToInstall() {
    assertThat(Io.read(SHOP.resolve("build.log")))
        .containsSubsequence(
            "Tests run: 3, Failures: 0",
            "Measurement: ",
            "is up to date",
            "Entries (2)",
            "wrong inside two words",
            "Install Eclipse Temurin 25")
        .doesNotContain("not marked as thread-safe", "Deploy it:");
    assertThat(
            Command.java(Command.jdk17(), "-jar", SHOP.resolve("app/target/cleave/host.jar"))
                .env("CLEAVE_CACHE", Io.scratch().toString())
                .run()
                .succeeded()
                .out())
        .startsWith("wrong inside");
    assertThat(Io.read(SHOP.resolve("build.log")))
        .contains("Java version: 17", "runtime: " + Io.get(() -> Command.jdk17().toRealPath()));
  }

  @Test
  void mavenFindsAJdkByItsToolchainAloneAndNamesWhatIsMissingWithoutOne() {
    Path moved = Io.scratch();
    Path project = Io.copy(SHOP, Io.scratch().resolve("shop"));
    Function<Command, Command> hidden =
        command ->
            command
                .under(
                    "unshare",
                    "-rm",
                    "sh",
                    "-c",
                    "mount --bind \"$0\" \"$1\" && mount -t tmpfs none \"$0\" && shift && exec"
                        + " \"$@\"",
                    Command.JDK_25,
                    moved)
                .env("JAVA_HOME", Command.jdk17().toString())
                .env("CLEAVE_JDK", "")
                .in(Command.ROOT)
                .merged();
    assumeTrue(
        hidden
            .apply(new Command("bash", "-c", "source scripts/jdk.sh; find_jdk"))
            .run()
            .out()
            .contains("no JDK 25 found"),
        "the JDK 25 cannot be hidden here, or there is a second one");
    Function<String, Result> maven =
        toolchain ->
            hidden
                .apply(
                    new Command("./mvnw", "-B", "-f", project, "package", "-DskipTests")
                        .with("-Dmaven.repo.local=" + BUILDS.resolve("repository"))
                        .with(
                            "-Dmaven.repo.local.tail=" + System.getProperty("localRepository"),
                            "-t")
                        .with(
                            Io.write(
                                project.resolve("toolchains.xml"),
                                "<toolchains>" + toolchain + "</toolchains>")))
                .run();

    Result without = maven.apply("");
    assertThat(without.status()).isEqualTo(1);
    assertThat(without.out()).contains("found none", "Install Eclipse Temurin 25");
    Result with =
        maven.apply(
            "<toolchain><type>jdk</type><provides><version>25</version></provides><configuration>"
                + ("<jdkHome>" + moved + "</jdkHome></configuration></toolchain>"));
    assertThat(with.succeeded().out()).contains("Measurement: ");
  }

  @Test
  void aRunAndTheTestsEachRecordATrace() {
    assertThat(Io.read(SHOP.resolve("app/enclave.trace")))
        .contains("run shop.Pin#check")
        .doesNotContain("run shop.Pin#length");
    assertThat(Io.read(SHOP.resolve("app/tests.trace")))
        .contains("run shop.Pin#check", "run shop.Pin#length");
  }

  @Test
  void thoseBuildsUseTheGuidesSnippets() {
    String poms = Io.read(SHOP.resolve("pom.xml")) + Io.read(SHOP.resolve("app/pom.xml"));
    Guide.snippets("xml").forEach(snippet -> assertThat(poms).containsIgnoringWhitespaces(snippet));
  }

  @Test
  void theGuidesGradleBuildIsIncrementalAndCached() {
    assumeTrue(
        new Command("sh", "-c", "command -v gradle").run().status() == 0,
        "gradle is not on the PATH");
    Path project = Io.scratch();
    Io.write(project.resolve("settings.gradle"), Guide.snippets("groovy").getFirst());
    Io.write(project.resolve("build.gradle"), Guide.snippets("groovy").getLast());
    Io.write(project.resolve("src/main/java/Main.java"), Guide.snippets("java").getFirst());
    Path home = Io.scratch();
    Function<String, Command> gradle =
        words ->
            new Command(
                    "gradle",
                    "--configuration-cache",
                    "--console=plain",
                    "-g",
                    home,
                    "-Dmaven.repo.local=" + BUILDS.resolve("repository"))
                .with((Object[]) words.split(" "))
                .env("JAVA_HOME", Command.jdk17().toString())
                .in(project)
                .merged();
    try {
      assertThat(gradle.apply("assemble").run().succeeded().out())
          .contains("Measurement: ", "Configuration cache entry stored");
      assertThat(
              Command.java(Command.jdk17(), "-jar", "build/cleave/host.jar")
                  .in(project)
                  .run()
                  .succeeded()
                  .lines())
          .containsExactly("false");
      assertThat(gradle.apply("assemble").run().succeeded().out())
          .contains(":cleaveSplit UP-TO-DATE", "Configuration cache entry reused");
      assertThat(gradle.apply("cleaveTrace cleaveReport").run().succeeded().out())
          .contains("Wrote ", "Entries (2)");

      Io.write(project.resolve("cleave.toml"), "trace = ['enclave.trace']\nmemory = 12");
      Result refused = gradle.apply("assemble").run();
      assertThat(refused.status()).isEqualTo(1);
      assertThat(refused.out()).contains("cleave.toml:2", "memory must be a string");
    } finally {
      new Command("gradle", "-g", home, "--stop")
          .env("JAVA_HOME", Command.jdk17().toString())
          .run();
    }
  }
}

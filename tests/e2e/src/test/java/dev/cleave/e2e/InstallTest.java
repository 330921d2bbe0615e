package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;

/** From a git URL to a split program, with the checkout's command and with the installed one. */
class InstallTest {
  @Test
  @Thorough
  void aCloneInstallsAToolThatWorksElsewhere() throws IOException {
    assumeTrue(Files.exists(Command.ROOT.resolve(".git")), "this is not a git checkout");
    Path clone = Io.scratch().resolve("clone");
    new Command("git", "clone", "--quiet", "--depth=1", "file://" + Command.ROOT, clone)
        .run()
        .succeeded();
    Path repository = Io.scratch();
    Path archive =
        Path.of(
            new Command(
                    clone.resolve("install"),
                    "-Dmaven.repo.local=" + repository,
                    "-Dmaven.repo.local.tail=" + System.getProperty("localRepository"))
                .patiently()
                .run()
                .succeeded()
                .out()
                .strip());
    for (String artifact : List.of("api", "keys", "junit", "maven-plugin", "gradle-plugin")) {
      assertThat(Io.files(repository.resolve("dev/cleave/cleave-" + artifact)).keySet())
          .anyMatch(name -> name.endsWith("-sources.jar"))
          .anyMatch(name -> name.endsWith("-javadoc.jar"));
    }
    Path elsewhere = Files.createDirectory(Io.scratch().resolve("my tools"));
    new Command("tar", "-xzf", archive, "--strip-components=1").in(elsewhere).run().succeeded();
    assertSplits(clone.resolve("cleave"));
    Io.delete(clone);
    assertSplits(
        Files.createSymbolicLink(Io.scratch().resolve("cleave"), elsewhere.resolve("bin/cleave")));
  }

  private static void assertSplits(Path cleave) {
    Path project = Io.scratch();
    Io.write(project.resolve("Main.java"), Guide.snippets("java").getFirst());
    String steps =
        "javac --release 17 -cp \"$(\"$0\" classpath)\" -d classes Main.java; \"$0\" build classes"
            + " --out dist >&2; java -jar dist/host.jar";
    assertThat(new Command("sh", "-ec", steps, cleave).in(project).run().succeeded().lines())
        .containsExactly("false");
  }
}

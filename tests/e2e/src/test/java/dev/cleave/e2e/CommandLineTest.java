package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.List;
import java.util.function.Function;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** Help, completion, colour, {@code doctor} and builds that have nothing to do. */
class CommandLineTest {
  private static final int LANDLOCK_CREATE_RULESET = 444;

  @Test
  void theDoctorFindsThisMachineReadyAndNamesWhatAFilterTakesAway() {
    assertThat(Command.cleave("doctor").run().succeeded().out())
        .contains("The process back end is ready", "The inline back end is ready", "Landlock: ABI")
        .doesNotContain("problem");
    Result filtered =
        Command.cleave("doctor").under(KernelWithout.launcher(LANDLOCK_CREATE_RULESET)).run();
    assertThat(filtered.status()).isEqualTo(1);
    assertThat(filtered.out())
        .contains("The process back end needs a fix", "problem Landlock", "seccomp profile");
  }

  @Test
  void colourGivesWayToNoColor() {
    Command help = Command.cleave("build", "--help").env("CLICOLOR_FORCE", "1");
    assertThat(help.run().succeeded().out()).contains("\033[", "Examples:");
    assertThat(help.env("NO_COLOR", "1").run().succeeded().out()).doesNotContain("\033");
  }

  @Test
  void bashCompletesOptionsAndTheirValues() {
    Path script =
        Io.write(
            Io.scratch().resolve("completion"),
            Command.cleave("completion").run().succeeded().out());
    String ask =
        "source $0; COMP_LINE=\"cleave build $*\"; COMP_WORDS=(cleave build \"$@\");"
            + " COMP_CWORD=$(($# + 1)); _complete_cleave; echo \"${COMPREPLY[@]}\"";
    Function<String, String> complete =
        typed ->
            new Command("bash", "-c", ask, script)
                .with((Object[]) typed.split(" ", -1))
                .run()
                .out()
                .strip();
    assertThat(complete.apply("--shr")).isEqualTo("--shred");
    assertThat(complete.apply("--no-")).isEqualTo("--no-pack");
    assertThat(complete.apply("--pa")).isEqualTo("--pack");
    assertThat(complete.apply("--backend ")).contains("process", "inline");
    assertThat(complete.apply("--shred t")).isEqualTo("traced");
  }

  @Test
  void aBuildIsSkippedOnlyWhileItsInputsAndOutputsAreTheSame() throws IOException {
    String source =
        "@Trusted class Safe { static int one() { return 1; } } public class Main { public static"
            + " void main(String[] a) { Safe.one(); } }";
    App app = App.of(source);
    Supplier<Boolean> skips =
        () ->
            app.builder("--backend", "inline", "--if-changed")
                .afresh()
                .run()
                .succeeded()
                .out()
                .contains("up to date");
    assertThat(List.of(skips.get(), skips.get())).containsExactly(false, true);
    app.configured("memory = '64M'");
    assertThat(skips.get()).isFalse();
    Files.copy(
        App.of(source.replace("1", "2")).jar(), app.jar(), StandardCopyOption.REPLACE_EXISTING);
    assertThat(skips.get()).isFalse();
    Files.delete(app.dist().resolve("enclave/classes.jar"));
    assertThat(skips.get()).isFalse();
  }
}

package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** A host and its own enclave: crashes and deadlines. */
class RestartTest {
  private static Command host() {
    return Bank.app().split().env("CLEAVE_STATE", Vault.newState().toString());
  }

  @Test
  void singletonsAreRebuiltAndOtherObjectsAreStale() {
    try (Command.Running host = host().start()) {
      host.ask("open");
      assertThat(Stream.of("visit", "visit", "add", "house", "next").map(host::ask))
          .containsExactly(
              "north mark 5 visit 1 note 1", "north mark 5 visit 2 note 2", "1", "1", "1");

      for (int note = 3; note < 6; note++) {
        assertThat(host.ask("nap 60000")).isEqualTo("napping");
        host.killEnclave();
        assertThat(host.readLine())
            .isEqualTo("EnclaveLostException may have run: The enclave was killed by signal 9.");
        assertThat(Stream.of("visit", "same", "house", "next").map(host::ask))
            .as("nothing is repeated but the making")
            .containsExactly("north mark 5 visit 1 note " + note, "true", "1", "1");
      }

      assertThat(Stream.of("add", "pass").map(host::ask))
          .allMatch(line -> line.startsWith("StaleHandleException did not run"));
      assertThat(host.ask("relay"))
          .as("the outer call did run")
          .startsWith("StaleHandleException may have run");
      host.ask("wipe");
      assertThat(host.ask("mark")).contains("StaleHandleException", "has changed since");
      assertThat(host.process.children()).hasSize(1);
      assertThat(host.finish().succeeded().err()).contains("killed by signal 9. Connecting again");
    }
  }

  private static void crash(Command.Running host) {
    assertThat(host.ask("nap 60000")).isEqualTo("napping");
    host.killEnclave();
    assertThat(host.readLine()).startsWith("EnclaveLostException");
  }

  @Test
  void aKeyThatWasWipedIsNeverTakenForTheKey() {
    try (Command.Running host = host().start()) {
      assertThat(host.ask("cut")).isEqualTo("7");
      crash(host);
      assertThat(host.ask("die")).isEqualTo("7");
      host.ask("wipe");
      crash(host);
      assertThat(host.ask("die")).as("deep in an argument").contains("Stale", "has changed since");
      assertThat(host.ask("burn")).isEqualTo("9");
      crash(host);
      assertThat(host.ask("die")).as("by the constructor").contains("Stale", "has changed since");
    }
  }

  @Test
  void aDeadlineThatPassesDuringARestartStrandsNothing() {
    try (Command.Running host = host().start()) {
      assertThat(host.ask("cast 3000")).isEqualTo("napping");
      assertThat(host.readLine()).isEqualTo("6");
      crash(host);
      assertThat(host.ask("within 1 annex")).startsWith("DeadlineExceededException did not run");
      assertThat(host.ask("annex")).as("its class has not failed").isEqualTo("1");

      Set<String> answers = new HashSet<>();
      Io.await(
          () -> {
            String answer = host.ask("within 500 die");
            while (answer.equals("napping")) {
              answer = host.readLine();
            }
            answers.add(answer.replaceFirst(":.*", ""));
            return answer.equals("6");
          });
      assertThat(answers)
          .contains("DeadlineExceededException did not run")
          .noneMatch(answer -> answer.startsWith("Stale"));
    }
  }

  @Test
  void aCallPastItsDeadlineIsCancelledAndTheThreadGoesOn() {
    try (Command.Running host = host().start()) {
      assertThat(host.ask("next")).isEqualTo("1");
      assertThat(host.ask("within 0 next")).startsWith("DeadlineExceededException did not run");
      assertThat(host.ask("within 60000 next")).isEqualTo("2");
      int hundreds = 0;
      for (String slow : List.of("nap 60000", "back 60000", "within 60000 nap 60000")) {
        assertThat(host.ask("within 1500 " + slow)).isEqualTo("napping");
        assertThat(host.readLine()).startsWith("DeadlineExceededException may have run");
        int least = 100 * ++hundreds;
        Io.await(() -> Integer.parseInt(host.ask("next")) > least);
      }
      assertThat(host.ask("back 1")).isEqualTo("napping");
      assertThat(host.readLine()).isEqualTo("6");
    }
  }

  @Test
  void theDefaultDeadlineHoldsAgainstAFrozenEnclave() {
    try (Command.Running host = host().env("CLEAVE_DEADLINE", "2s").start()) {
      assertThat(host.ask("next")).isEqualTo("1");
      new Command("sh", "-c", "kill -STOP $0", host.enclave().pid()).run().succeeded();
      assertThat(host.ask("edition")).startsWith("DeadlineExceededException may have run");
      new Command("sh", "-c", "kill -CONT $0", host.enclave().pid()).run().succeeded();
      assertThat(host.ask("next")).isEqualTo("2");
    }
    try (Command.Running host = host().env("CLEAVE_DEADLINE", "2").start()) {
      assertThat(host.ask("open")).contains("did not run", "CLEAVE_DEADLINE", "20s");
    }
  }

  @Test
  void productionForbidsWhatKeepsNoSecret() {
    App inline =
        App.of(
                """
                @Trusted class Safe { static boolean has() { return Enclave.hasSecret("key"); } }
                public class Main { public static void main(String[] args) { System.out.println(Safe.has()); } }
                """)
            .inline();
    for (Command command : List.of(inline.split(), inline.unsplit())) {
      command.env("CLEAVE_STATE", Vault.newState().toString());
      assertThat(command.run().succeeded().lines()).containsExactly("false");
      Result refused =
          command
              .env("CLEAVE_PRODUCTION", "true")
              .env("JAVA_TOOL_OPTIONS", "-Dcleave.production=false")
              .run();
      assertThat(refused.out()).isEmpty();
      assertThat(refused.err()).contains("CLEAVE_PRODUCTION forbids");
    }
    try (Command.Running host = host().env("CLEAVE_PRODUCTION", "true").start()) {
      assertThat(host.ask("next")).isEqualTo("1");
    }
  }
}

package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Random;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;

/** The store in a real enclave. Its own module has the simulated crashes and the tampering. */
class StoreTest {
  private final Ledger ledger = new Ledger();

  @Test
  void aShreddedImageRestoresWhatTheUnsplitProgramDoes() {
    Ledger oracle = new Ledger();
    String[] steps = {"show", "steps 20", "rotate", "stray", "show"};
    for (int run = 1; run <= 2; run++) {
      assertThat(ledger.run(ledger.split(), "own", steps))
          .isEqualTo(oracle.run(oracle.unsplit(), "own", steps))
          .contains("" + 20 * run);
    }
  }

  @Test
  void theBuildDoesNotWarnOfAMirrorsReflection() {
    assertThat(Ledger.APP.report().getAsJsonArray("warnings").toString())
        .doesNotContain("dev.cleave.store");
  }

  @Test
  void anotherEnclaveIsRefusedWhileOneHasIt() {
    try (Command.Running first = ledger.split().start()) {
      assertThat(first.ask("open " + ledger.file + " own")).isEqualTo("0");
      assertThat(first.ask("open " + ledger.file + " own")).startsWith("IN_USE");
      assertThat(ledger.run(ledger.split(), "own").getFirst()).startsWith("IN_USE");
      assertThat(first.ask("steps 3")).isEqualTo("3");
    }
  }

  @Test
  void aFolderThatIsNotGrantedIsNamed() {
    try (Command.Running host = ledger.split().start()) {
      assertThat(host.ask("open " + Io.scratch() + "/store own"))
          .startsWith("IO")
          .contains("[grants]");
    }
  }

  private Command version(int version) {
    Path signature = Vault.signature(Ledger.APP.measurement(), "author", "books", version);
    return ledger.split().env("CLEAVE_SIGNATURE", signature.toString());
  }

  @Test
  void aNewerSecurityVersionOpensItAndTheOlderThenDoesNot() {
    assertThat(ledger.run(version(1), "signer", "steps 9")).containsExactly("0", "9");
    assertThat(ledger.run(version(2), "signer", "steps 9")).containsExactly("9", "18");
    assertThat(ledger.run(version(1), "signer").getFirst())
        .startsWith("UNREADABLE")
        .contains("version 2");
    assertThat(ledger.run(version(3), "signer")).containsExactly("18");
  }

  @Test
  void itFollowsItsSecretToANewVersion() {
    Path secrets = Io.scratch();
    Supplier<Command> program = () -> ledger.unsplit().env("CLEAVE_SECRETS", secrets.toString());
    Path first = Io.write(secrets.resolve("books/1"), "the first key, long enough");
    assertThat(ledger.run(program.get(), "secret", "steps 9")).endsWith("9");
    Path second = Io.write(secrets.resolve("books/2"), "the second key, long enough");
    assertThat(ledger.run(program.get(), "secret")).containsExactly("9");
    Io.delete(first);
    assertThat(ledger.run(program.get(), "secret", "steps 1")).endsWith("10");
    Io.run(() -> Files.move(second, first));
    assertThat(ledger.run(program.get(), "secret").getFirst()).contains("version 2 of its secret");
  }

  @Test
  @Thorough
  void aTpmsCounterShowsARollbackThatNothingElseDoes() throws IOException {
    Path chip = Io.scratch();
    Supplier<Command> program = () -> ledger.split().env("CLEAVE_TPM", chip + "/socket");
    byte[] older;
    try (var _ = TpmTest.startTpm(chip)) {
      assertThat(ledger.run(program.get(), "own", "steps 2")).endsWith("2");
      older = Files.readAllBytes(ledger.file);
      assertThat(ledger.run(program.get(), "own", "steps 2")).endsWith("4");
      Files.write(ledger.file, older);
      assertThat(ledger.run(program.get(), "counted", "steps 7")).containsExactly("2", "9");
      older = Files.readAllBytes(ledger.file);
      assertThat(ledger.run(program.get(), "counted", "steps 1")).endsWith("10");
    }
    byte[] latest = Files.readAllBytes(ledger.file);
    try (var _ = TpmTest.startTpm(chip)) {
      Files.write(ledger.file, older);
      assertThat(ledger.run(program.get(), "counted").getFirst())
          .startsWith("ROLLED_BACK")
          .contains("older copy");
      Files.delete(ledger.file);
      assertThat(ledger.run(program.get(), "counted").getFirst())
          .startsWith("ROLLED_BACK")
          .contains("missing");
      Files.write(ledger.file, latest);
      assertThat(ledger.run(program.get(), "counted")).containsExactly("10");
    }
    Path other = Io.scratch();
    try (var _ = TpmTest.startTpm(other)) {
      assertThat(
              ledger.run(ledger.split().env("CLEAVE_TPM", other + "/socket"), "counted").getFirst())
          .startsWith("ROLLED_BACK");
    }
  }

  @Test
  @Thorough
  void aRealDiskThatFillsLosesNothing() {
    assumeTrue(
        new Command("unshare", "--map-root-user", "--mount", "true").run().status() == 0,
        "user namespaces are not allowed here");
    Command small =
        ledger
            .split()
            .under(
                "unshare",
                "--map-root-user",
                "--mount",
                "sh",
                "-ec",
                "mount -t tmpfs -o size=2m none \"$0\"; exec \"$@\"",
                ledger.file.getParent());
    List<String> answers =
        ledger.run(small, "own", "steps 20", "fill 3000000", "steps 20", "fill 500000");
    assertThat(answers.get(2)).startsWith("IO").contains("No space left on device");
    assertThat(answers).endsWith("40", "filled");
  }

  /** {@code -Dkills=1000} is the full run. */
  @Test
  @Thorough
  void killsAtRandomMomentsLoseNoAcknowledgedCommit() throws InterruptedException {
    Random random = new Random(1);
    int kills = Integer.getInteger("kills", 20);
    long acknowledged = 0;
    int ahead = 0;
    int opening = 0;
    for (int done = 0; done < kills; done++) {
      try (Command.Running host = ledger.split().start()) {
        // One kill in five may come while the store is being opened.
        if (done % 5 > 0) {
          assertThat(host.ask("open " + ledger.file + " own")).matches("\\d+");
        }
        assertThat(host.ask("run " + ledger.file)).isEqualTo("ready");
        Thread.sleep(Duration.ofNanos(random.nextInt(300_000_000)));
        host.killEnclave();
        String answer = host.readLine();
        assertThat(answer).matches("-?\\d+ -?\\d+");
        long found = Long.parseLong(answer.split(" ", 2)[0]);
        if (found < 0) {
          opening++;
        } else {
          assertThat(found).isBetween(acknowledged, acknowledged + 1);
          ahead += (int) (found - acknowledged);
          acknowledged = Math.max(found, Long.parseLong(answer.split(" ", 2)[1]));
        }
      }
    }
    assertThat(Long.parseLong(ledger.run(ledger.split(), "own").getFirst()))
        .isBetween(acknowledged, acknowledged + 1);
    assertThat(acknowledged).isGreaterThan(kills);
    System.out.printf(
        "%d kills in %,d commits: %d while opening, and %d between a commit and its reply%n",
        kills, acknowledged, opening, ahead);
  }
}

package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cleave.attest.Allowance;
import dev.cleave.attest.Policy;
import dev.cleave.client.AttestedChannel;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.function.Function;
import org.junit.jupiter.api.Test;

/** A root that is sealed to a TPM, here an emulated one. */
@Thorough
class TpmTest {
  private static final class Shared {
    static final App APP = Vault.configured("[sealing]\nroot = \"tpm\"").built();
  }

  static App app() {
    return Shared.APP;
  }

  static Command.Running startTpm(Path folder) {
    assumeTrue(
        new Command("sh", "-c", "command -v swtpm").run().status() == 0, "swtpm is not installed");
    Path socket = folder.resolve("socket");
    Io.run(() -> Files.deleteIfExists(socket));
    Command.Running tpm =
        new Command("swtpm", "socket", "--tpm2", "--tpmstate", "dir=" + folder)
            .with(
                "--server", "type=unixio,path=" + socket, "--flags", "not-need-init,startup-clear")
            .start();
    Io.await(() -> Files.exists(socket));
    return tpm;
  }

  @Test
  void theRootNeedsItsTpmWhichAlsoQuotes() throws IOException {
    App app = app();
    Path state = Vault.newState();
    Path chip = Io.scratch();
    Function<Path, Command> unseal =
        tpm ->
            app.split("unseal:sealed:")
                .env("CLEAVE_STATE", state.toString())
                .env("CLEAVE_TPM", tpm + "/socket");

    try (var _ = startTpm(chip)) {
      app.split("seal:sealed:pin:MEASUREMENT:", "attest:evidence:nonce")
          .env("CLEAVE_STATE", state.toString())
          .env("CLEAVE_TPM", chip + "/socket")
          .run()
          .succeeded();
    }
    assertThat(state.resolve("root.key")).doesNotExist();
    Path key = state.resolve("platform-tpm.pem");
    Result verdict =
        Command.cleave("verify", app.folder().resolve("evidence"), "--collateral", key, "--json")
            .with("--allow", "software", "--expect", app.measurement(), "--data", "6e6f6e6365")
            .run()
            .succeeded();
    assertThat(verdict.out()).contains("\"kind\": \"tpm\"", "sha256:7");

    assertThat(unseal.apply(chip).run().out()).contains("cannot be opened", "CLEAVE_TPM");
    Path other = Io.scratch();
    try (var _ = startTpm(other)) {
      assertThat(unseal.apply(other).run().out()).contains("another TPM");
    }
    try (var _ = startTpm(chip)) {
      assertThat(unseal.apply(chip).run().lines()).containsExactly("pin");
      try (Served served =
          Served.start(Served.command(app.dist(), state).with("--tpm", chip + "/socket"), state)) {
        Policy policy =
            Policy.builder()
                .collateral(key)
                .allow(Allowance.SOFTWARE)
                .measurement(app.measurement())
                .build();
        // More than the TPM has room for, unless each quote flushes what it loaded.
        for (int i = 0; i < 5; i++) {
          try (AttestedChannel channel =
              AttestedChannel.open(served.address(), policy, Vault.key("owner"))) {
            assertThat(channel.verdict().kind()).isEqualTo("tpm");
            channel.provision("key", new byte[3]);
          }
        }
        assertThat(served.host(app, "length:key").run().lines()).containsExactly("3");
      }
    }
  }
}

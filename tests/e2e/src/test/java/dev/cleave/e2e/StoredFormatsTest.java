package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cleave.attest.Policy;
import dev.cleave.attest.Verdict;
import dev.cleave.attest.Verifier;
import dev.cleave.host.ImageSignature;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import org.junit.jupiter.api.Test;

/**
 * What version 1 of each format stored still opens. The files in {@code stored-1} were written once
 * and must never be made again: a new version gets a folder of its own. Their keys protect nothing.
 */
class StoredFormatsTest {
  private final Path stored = Io.copy(Path.of("src/test/stored-1"), Io.scratch().resolve("stored"));
  private final App app = Vault.app();

  /** Git keeps no modes of folders. */
  private Command inState(String name, Command command) {
    new Command("chmod", "-R", "go-rwx", stored).run().succeeded();
    return command.env("CLEAVE_STATE", stored.resolve(name).toString());
  }

  private Command nextVersion(App image, String state, Object... steps) {
    Path signature = Io.scratch().resolve("enclave.sig");
    Command.cleave(
            "sign", "--measurement", image.measurement(), "--key", stored.resolve("author.key"))
        .with("--product", "vault", "--security-version", 2, "--out", signature)
        .run()
        .succeeded();
    return inState(state, image.split(steps)).env("CLEAVE_SIGNATURE", signature.toString());
  }

  @Test
  void aRootItsSecretsAndWhatWasSealedToASignerOpen() {
    Command command =
        nextVersion(app, "state", "unseal:" + stored + "/to-signer:card", "length:key");
    assertThat(command.run().lines()).containsExactly("pin 4711", "11");
  }

  /** Only the development platform has a measurement that never changes. */
  @Test
  void whatWasSealedToAMeasurementOpens() {
    Command command = inState("state", app.unsplit("unseal:" + stored + "/to-measurement:card"));
    assertThat(command.run().lines()).containsExactly("pin 4711");
  }

  @Test
  void aStoreThatWasSealedToASignerOpens() {
    Ledger ledger = new Ledger();
    Io.run(() -> Files.copy(stored.resolve("store"), ledger.file));
    assertThat(ledger.run(inState("state", ledger.unsplit()), "signer")).containsExactly("11");
  }

  @Test
  void aSignatureAndEvidenceVerify() throws IOException {
    ImageSignature signature = ImageSignature.read(stored.resolve("enclave.sig"));
    Policy policy =
        Vault.believing(stored.resolve("state")).measurement(signature.measurement()).build();

    Verdict verdict =
        Verifier.verify(Files.readAllBytes(stored.resolve("evidence")), policy, Instant.now());

    assertThat(verdict.reasons()).isEmpty();
    assertThat(verdict.signer()).hasValue(signature.signer());
    assertThat(verdict.securityVersion()).hasValue(1);
  }

  private Result decrypt(String name, Object... options) {
    return Command.cleave("decrypt", name, "--key", "keys/logs", "--out", "-")
        .with(options)
        .in(stored.resolve("data"))
        .run()
        .succeeded();
  }

  @Test
  void anEncryptedFileARecordAndAJobsResultOpen() {
    assertThat(decrypt("log.enc").out())
        .isEqualTo("user=0\nuser=1\nuser=2\n".repeat(333) + "user=0\n");
    assertThat(decrypt("records.tsv", "--field", 2).out()).isEqualTo("1\t4111111111111111\n");
    assertThat(decrypt("counts", "--result-of", "grep.job").lines())
        .containsExactlyInAnyOrder("user=0\t334", "user=1\t333", "user=2\t333");
  }

  @Test
  @Thorough
  void aRootThatWasSealedToATpmOpens() {
    try (var _ = TpmTest.startTpm(stored.resolve("tpm"))) {
      Command command =
          nextVersion(TpmTest.app(), "tpm-state", "unseal:" + stored + "/to-tpm:card");
      assertThat(command.env("CLEAVE_TPM", stored + "/tpm/socket").run().lines())
          .containsExactly("pin 4711");
    }
  }
}

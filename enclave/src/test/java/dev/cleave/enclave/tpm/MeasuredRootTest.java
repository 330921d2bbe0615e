package dev.cleave.enclave.tpm;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.cleave.attest.Policy;
import dev.cleave.attest.Verdict;
import dev.cleave.attest.Verifier;
import dev.cleave.enclave.BootJvm;
import dev.cleave.internal.platform.Crypto;
import java.io.File;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** A guest's root on {@code swtpm}, which is started anew for each boot. */
class MeasuredRootTest {
  private static final HexFormat HEX = HexFormat.of();
  private static final int IMAGE = 0;
  private static final int SIGNER = 1;
  private static final int EVIDENCE = 2;
  private static final int PLAIN = 3;

  @TempDir Path folder;

  @BeforeEach
  void findTheEmulator() {
    assumeTrue(
        Stream.of(System.getenv("PATH").split(File.pathSeparator, -1))
            .anyMatch(directory -> Files.isExecutable(Path.of(directory, "swtpm"))),
        "swtpm is not installed");
  }

  @Test
  void onlyTheSameBootGetsTheImagesSecretAndAnyGetsTheSigners() throws Exception {
    List<String> first = boot("kernel", "initramfs");
    assertThat(first).hasSize(2 * PLAIN);
    assertThat(first.get(PLAIN + IMAGE)).isEqualTo(first.get(SIGNER));
    for (List<String> other : List.of(boot("other", "initramfs"), boot("kernel", "other"))) {
      assertThat(other).doesNotContain(first.get(IMAGE));
      assertThat(other.get(SIGNER)).isEqualTo(first.get(SIGNER));
    }
    assertThat(boot("kernel", "initramfs").get(IMAGE)).isEqualTo(first.get(IMAGE));
  }

  @Test
  void aBootThatWasNotMeasuredHasNoRoot() throws Exception {
    assertThat(boot("kernel", "").getFirst()).contains("was not measured");
  }

  @Test
  void aPolicyThatPinsThePcrsRefusesAChangedImageWhateverItClaims() throws Exception {
    List<String> sound = boot("kernel", "initramfs");
    Verdict verdict = verify(sound.get(EVIDENCE));
    assertThat(verdict.reasons()).isEmpty();
    assertThat(verdict.registers()).hasSize(10).containsKeys("sha256:0", "sha256:8");
    assertThat(verify(sound.get(PLAIN + EVIDENCE)).toString()).contains("not cover PCRs 4, 8");
    assertThat(verify(boot("kernel", "other").get(EVIDENCE)).reasons())
        .singleElement()
        .asString()
        .contains("register sha256:9");
  }

  private Verdict verify(String evidence) throws IOException {
    Path policy = folder.resolve("policy.toml");
    Files.writeString(
        policy,
        """
        measurements = ["%s"]
        platform-keys = ["state/platform-tpm.pem"]
        allow = ["software"]
        [pcrs.sha256]
        4 = "%s"
        9 = "%s"
        """
            .formatted(BootingGuest.MEASUREMENT, after("kernel"), after("initramfs")));
    return Verifier.verify(HEX.parseHex(evidence), Policy.read(policy), Instant.EPOCH);
  }

  private static String after(String event) {
    byte[] digest = Crypto.sha256(event.getBytes(UTF_8));
    return HEX.formatHex(Crypto.sha256(ByteBuffer.allocate(64).put(32, digest).array()));
  }

  private List<String> boot(String kernel, String initramfs) throws Exception {
    Path socket = folder.resolve("tpm");
    Files.deleteIfExists(socket);
    String command =
        "swtpm socket --tpm2 --tpmstate dir=. --flags not-need-init,startup-clear"
            + " --server type=unixio,path=tpm";
    Process tpm = new ProcessBuilder(command.split(" ", -1)).directory(folder.toFile()).start();
    try {
      while (tpm.isAlive() && !Files.exists(socket)) {
        Thread.sleep(5);
      }
      return BootJvm.run(BootingGuest.class, folder.toString(), kernel, initramfs);
    } finally {
      tpm.destroyForcibly().waitFor();
    }
  }
}

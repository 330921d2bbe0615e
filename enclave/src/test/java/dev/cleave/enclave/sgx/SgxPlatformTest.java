package dev.cleave.enclave.sgx;

import static dev.cleave.Sealing.MEASUREMENT;
import static dev.cleave.Sealing.SIGNER;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.cleave.internal.PacketReader;
import dev.cleave.internal.platform.Identity;
import dev.cleave.internal.platform.Platform;
import dev.cleave.internal.platform.StateFolder;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** The hardware's path, against a {@link StandIn}. */
@EnabledOnOs(OS.LINUX)
class SgxPlatformTest {
  private final Path folder;

  SgxPlatformTest(@TempDir Path folder) {
    this.folder = folder;
  }

  private Platform platform(StandIn files, String product, int version) throws IOException {
    return new SgxPlatform(
        files.folder().toFile(), StateFolder.open(folder.resolve("state")), product, version);
  }

  private Platform platform(String processor, String image, String signer, int version)
      throws IOException {
    return platform(StandIn.of(folder, processor, image, signer, false), "vault", version);
  }

  @Test
  void eachKindOfKeyFollowsItsOwnIdentityAndTheProcessor() throws IOException {
    Platform first = platform("cpu", "image", "author", 1);
    Platform upgrade = platform("cpu", "later image", "author", 2);
    assertThat(first.key(MEASUREMENT, 0))
        .isEqualTo(platform("cpu", "image", "author", 1).key(MEASUREMENT, 0))
        .isNotEqualTo(upgrade.key(MEASUREMENT, 0))
        .isNotEqualTo(platform("other cpu", "image", "author", 1).key(MEASUREMENT, 0));
    assertThat(first.key(SIGNER, 1))
        .isEqualTo(upgrade.key(SIGNER, 1))
        .isNotEqualTo(platform("cpu", "image", "other author", 1).key(SIGNER, 1))
        .isNotEqualTo(platform("other cpu", "image", "author", 1).key(SIGNER, 1));
    assertThatThrownBy(() -> first.key(SIGNER, 2)).hasMessageContaining("newer security version");
    assertThat(folder.resolve("state")).as("no root key is made").isEmptyDirectory();
  }

  @Test
  void evidenceIsAQuoteOverClaimsThatComeFromTheReport() throws Exception {
    StandIn files = StandIn.of(folder, "cpu", "image", "author", true);
    files.quoteOnce();
    PacketReader evidence =
        new PacketReader(
            platform(files, "vault", 4).evidence(Identity.APPLICATION, new byte[] {9}));
    evidence.header("cleave-evidence 1\n");
    assertThat(evidence.text()).isEqualTo("sgx");
    byte[] claims = evidence.bytes();
    assertThat(new String(claims, UTF_8).lines())
        .contains(
            "backend sgx",
            "debug true",
            "measurement " + HexFormat.of().formatHex(StandIn.hash("image")),
            "signer " + HexFormat.of().formatHex(StandIn.hash("author")),
            "product vault",
            "version 4",
            "data 09");
    int data = StandIn.QUOTE_HEADER_BYTES + StandIn.REPORT_DATA;
    assertThat(Arrays.copyOfRange(evidence.bytes(), data, data + 64))
        .isEqualTo(MessageDigest.getInstance("SHA-512").digest(claims));
  }

  @Test
  void whatIsMissingFailsAndNeverFallsBackToSoftware() throws IOException {
    StandIn files = StandIn.of(folder, "cpu", "image", "author", false);
    Platform nameless = platform(files, Identity.NONE, 0);
    assertThatThrownBy(() -> nameless.evidence(Identity.APPLICATION, new byte[0]))
        .hasMessageContainingAll("SGX gave no quote", "aesmd");
    assertThatThrownBy(() -> nameless.key(SIGNER, 0)).hasMessageContaining("Set product");

    Files.write(files.folder().resolve("keys/_sgx_mrenclave"), new byte[0]);
    assertThatThrownBy(() -> platform(files, "vault", 0).key(MEASUREMENT, 0))
        .hasMessageContaining("impossible length");
  }
}

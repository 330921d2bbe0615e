package dev.cleave.attest;

import static dev.cleave.attest.OwnEvidence.MEASUREMENT;
import static dev.cleave.attest.OwnEvidence.SIGNER;
import static dev.cleave.attest.Verdicts.accepted;
import static dev.cleave.attest.Verdicts.refused;
import static java.nio.charset.StandardCharsets.UTF_16;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.assertj.core.api.Assertions.assertThatIllegalArgumentException;

import dev.cleave.attest.IntelMachine.Format;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyPair;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class PolicyFileTest {
  @TempDir Path folder;

  private Policy read(String toml) throws IOException {
    return Policy.read(Files.writeString(folder.resolve("policy.toml"), toml));
  }

  /** Writes the sample's files beside the policy, which is all that the verifier gets. */
  private Verdict verify(Sample sample, String toml) throws IOException {
    for (Map.Entry<String, byte[]> file : sample.files().entrySet()) {
      Files.write(folder.resolve(file.getKey()), file.getValue());
    }
    return Verifier.verify(sample.evidence(), read(toml), Sample.NOW);
  }

  @Test
  void aPolicyForCleavesEvidenceIsApplied() throws IOException {
    KeyPair author = Holder.p256("author");
    Files.writeString(folder.resolve("author.pem"), KeyFiles.toPem(author.getPublic()));
    Sample sample =
        OwnEvidence.software(
            OwnEvidence.CLAIMS.replace(SIGNER, KeyFiles.fingerprint(author.getPublic())));
    String toml =
        """
        signers = ["author.pem", "sha256:%s"]
        product = "vault"
        min-security-version = 3
        backends = ["process", "vm"]
        platform-keys = ["platform.pem"]
        allow = ["software"]
        """
            .formatted(SIGNER);
    accepted(verify(sample, toml));
    refused(verify(sample, toml.replace("= 3", "= 4")), "at least 4");
    refused(verify(sample, toml.replace("\"author.pem\",", "")), "the signer is");
  }

  @Test
  void eachTableIsApplied() throws IOException {
    Sample tdx =
        IntelMachine.of(Format.TDX_4, machine -> {})
            .bundled()
            .with("root.pem", IntelMachine.ROOT.pem());
    String intel = "collateral = ['bundle.json']\nroots = ['root.pem']\n[rtmrs]\n";
    accepted(verify(tdx, intel + "1 = '" + "a1".repeat(48) + "'"));
    refused(verify(tdx, intel + "0 = '" + "a1".repeat(48) + "'"), "rtmr:0");

    Sample snp = AmdMachine.sample().with("ark.der", AmdMachine.ARK.der());
    String amd = "collateral = ['vcek.der', 'ask.der']\nroots = ['ark.der']\n[min-snp-tcb]\n";
    accepted(verify(snp, amd + "snp = 24"));
    refused(verify(snp, amd + "snp = 25"), "requires 25");

    byte[] value = OwnEvidence.extended(0, "rom");
    Sample quote = OwnEvidence.quote(new byte[0], Wire.sha256(value));
    String tpm = "collateral = ['key.pem', 'signature']\n[pcrs.sha256]\n0 = '0x%s'";
    accepted(verify(quote, tpm.formatted(Wire.toHex(value))));
    refused(verify(quote, tpm.formatted(SIGNER)), "policy's pcrs");
  }

  @Test
  void aFileFromWindowsMeansTheSame() throws IOException {
    String toml =
        "# é\r\nmeasurements = [' 0x%s ']\r\n".formatted(MEASUREMENT.toUpperCase(Locale.ROOT));
    for (byte[] bytes : List.of(toml.getBytes(UTF_16), ("\uFEFF" + toml).getBytes(UTF_8))) {
      Policy policy = Policy.read(Files.write(folder.resolve("windows.toml"), bytes));
      assertThat(policy.measurements()).containsExactly(MEASUREMENT);
    }
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          ``                                  | 1 | the policy is empty
          product = 'a';measurement = ['x']   | 2 | there is no key "measurement"
          product = 'a';product = 'b'         | 2 | not valid TOML
          product = “a”                       | 1 | straight quotes
          product = 7                         | 1 | must be a string
          product = 'a b'                     | 1 | is not a product's name
          measurements = []                   | 1 | measurements is empty
          measurements = 'abcd'               | 1 | must be a list of strings
          ;measurements = [;'abcd']           | 3 | Give all of its 64, 96 or 128 hex digits
          signers = ['sha256:12']             | 1 | is not a key's fingerprint
          signers = ['absent.pem']            | 1 | absent.pem: there is no such file
          platform-keys = ['policy.toml']     | 1 | must hold one EC or RSA public key
          collateral = ['policy.toml']        | 1 | no known kind of collateral
          collateral = ['.']                  | 1 | cannot be read
          min-security-version = '3'          | 1 | without quotes
          min-security-version = 65536        | 1 | from 0 to 65535
          allow = ['Revoked']                 | 1 | there is no allowance "Revoked"
          [pcrs.md5];0 = '00'                 | 2 | is not a PCR bank
          [pcrs.sha256];24 = '00'             | 2 | from 0 to 23
          [pcrs.sha256];7 = '00'              | 2 | Give 64 hex digits
          [rtmrs]                             | 1 | a table with at least one key
          [rtmrs];allow = ['debug']           | 2 | other keys above the first table
          [min-snp-tcb];ucode = 3             | 2 | Name one of fmc, bootloader
          """)
  void aMistakeIsNamedWithItsLine(String lines, int line, String message) {
    assertThatIOException()
        .isThrownBy(() -> read(lines.replace(';', '\n')))
        .withMessageStartingWith(folder.resolve("policy.toml") + ":" + line + ": ")
        .withMessageContaining(message);
  }

  @Test
  void anExpectedMeasurementNarrowsAPolicyAndNeverWidensIt() throws IOException {
    Policy two = read("measurements = ['%s', '%s']".formatted(MEASUREMENT, SIGNER));
    assertThat(two.toBuilder().onlyMeasurement(SIGNER).build().measurements())
        .containsExactly(SIGNER);
    assertThat(two.measurements()).hasSize(2);
    assertThatIllegalArgumentException()
        .isThrownBy(() -> two.toBuilder().onlyMeasurement("0".repeat(64)))
        .withMessageContaining("do not include");
  }
}

package dev.cleave.attest;

import static dev.cleave.attest.OwnEvidence.CLAIMS;
import static dev.cleave.attest.Verdicts.accepted;
import static dev.cleave.attest.Verdicts.needs;
import static dev.cleave.attest.Verdicts.refused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Base64;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Quotes from swtpm, which has been through the boot that the log describes. */
class TpmQuoteTest {
  private static final String P256 = "ecc256 ecdsa sha256";
  private static final String BOOT_PCRS = "sha256:0,1,2,3,4,5,6,7";
  private static final byte[] NONCE = Wire.filled(16, 0x5e);

  private final BootLog log = new BootLog().note("a remark");
  private Swtpm tpm;

  @BeforeEach
  void boot(@TempDir Path folder) throws IOException, InterruptedException {
    tpm = new Swtpm(folder);
    measure(0, "firmware");
    measure(4, "boot loader");
    measure(4, "kernel");
  }

  @AfterEach
  void stop() {
    if (tpm != null) {
      tpm.close();
    }
  }

  private void measure(int pcr, String what) {
    log.measure(pcr, what);
    tpm.run(
        "tpm2_pcrextend %d:sha256=%s,sha384=%s"
            .formatted(
                pcr,
                Wire.toHex(BootLog.digest("SHA-256", what)),
                Wire.toHex(BootLog.digest("SHA-384", what))));
  }

  private Sample quote(String key, String pcrs) {
    return tpm.quote(key, pcrs, NONCE).with("log", log.done());
  }

  @ParameterizedTest
  @ValueSource(
      strings = {P256, "ecc384 ecdsa sha384", "rsa2048 rsassa sha256", "rsa2048 rsapss sha256"})
  void theLogReplaysToTheValuesInTheTpm(String key) {
    Verdict verdict = accepted(quote(key, "sha256:0,4,7,17+sha384:4").verify());
    assertThat(verdict.kind()).isEqualTo("tpm");
    assertThat(verdict.data()).isEqualTo(NONCE);
    assertThat(verdict.registers())
        .containsOnlyKeys("sha256:0", "sha256:4", "sha256:7", "sha256:17", "sha384:4")
        .containsEntry("sha256:4", Wire.toHex(tpm.pcrs("sha256:4")))
        .containsEntry("sha384:4", Wire.toHex(tpm.pcrs("sha384:4")));
  }

  @Test
  void aChangedOrTruncatedQuoteOrSignatureIsRefused() {
    Sample sample = quote(P256, BOOT_PCRS);
    Verdicts.eachFlipRefused(sample, sample.evidence().length);
    Verdicts.eachTruncationRefused(sample);
    byte[] signature = sample.files().get("signature");
    Verdicts.eachRefused(
        signature.length, i -> sample.with("signature", Wire.flipped(signature, i)).verify());
    refused(sample.without("signature").verifyLeniently(), "0 signatures");
    byte[] other = Holder.pem("PUBLIC KEY", OwnEvidence.PLATFORM.getPublic().getEncoded());
    refused(sample.with("key.pem", other).verifyLeniently(), "signature does not hold");
  }

  @Test
  void aLogThatIsCutReorderedOrExtendedIsRefused() {
    Sample sample = quote(P256, BOOT_PCRS);
    byte[] whole = log.done();
    Verdicts.eachRefused(whole.length, n -> sample.with("log", Arrays.copyOf(whole, n)).verify());
    BootLog reordered =
        new BootLog().measure(0, "firmware").measure(4, "kernel").measure(4, "boot loader");
    refused(sample.with("log", reordered.done()).verifyLeniently(), "does not replay");
    refused(sample.with("log", log.measure(7, "more").done()).verifyLeniently(), "does not replay");
  }

  @Test
  void thePolicysPcrsMustBeQuotedAndEqual() {
    Sample sample = quote(P256, "sha256:4");
    String value = Wire.toHex(tpm.pcrs("sha256:4"));
    String wrong = "11".repeat(32);
    accepted(sample.verify(policy -> policy.pcr("sha256", 4, value)));
    accepted(sample.without("log").verify(policy -> policy.pcr("sha256", 4, value)));
    refused(sample.verify(policy -> policy.pcr("sha256", 4, wrong)), "sha256:4 is " + value);
    refused(sample.without("log").verify(policy -> policy.pcr("sha256", 4, wrong)), "policy's");
    String unquoted = Wire.toHex(tpm.pcrs("sha256:0"));
    refused(sample.verify(policy -> policy.pcr("sha256", 0, unquoted)), "no register sha256:0");
  }

  @Test
  void aSignatureOverSha1IsRefused() {
    refused(quote("ecc256 ecdsa sha1", BOOT_PCRS).verifyLeniently(), "SHA-1");
  }

  @Test
  void aQuoteVouchesForCleavesClaims() {
    Sample quote = tpm.quote(P256, BOOT_PCRS, Wire.sha256(CLAIMS.getBytes(UTF_8)));
    byte[] values = tpm.pcrs(BOOT_PCRS);
    Verdict verdict = needs(Allowance.SOFTWARE, wrap(CLAIMS, quote, values, log.done()));
    assertThat(verdict.kind()).isEqualTo("tpm");
    assertThat(verdict.measurement()).isEqualTo(OwnEvidence.MEASUREMENT);
    assertThat(verdict.registers()).hasSize(8);

    Sample withoutLog = wrap(CLAIMS, quote, values, new byte[0]);
    Verdicts.eachFlipRefused(withoutLog, withoutLog.evidence().length);
    Verdicts.eachTruncationRefused(withoutLog);
    String others = CLAIMS.replace("version 3", "version 4");
    refused(wrap(others, quote, values, log.done()).verifyLeniently(), "not made for these claims");
    byte[] longer = log.measure(7, "more").done();
    refused(wrap(CLAIMS, quote, values, longer).verifyLeniently(), "quoted PCR sha256:7");
  }

  private static Sample wrap(String claims, Sample quote, byte[] values, byte[] log) {
    String pem = new String(quote.files().get("key.pem"), UTF_8);
    byte[] key = Base64.getMimeDecoder().decode(pem.replaceAll("-----.*-----", ""));
    return OwnEvidence.of(
        "tpm", claims, key, quote.evidence(), quote.files().get("signature"), values, log);
  }
}

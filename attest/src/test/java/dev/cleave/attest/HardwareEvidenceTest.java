package dev.cleave.attest;

import static dev.cleave.attest.Verdicts.accepted;
import static dev.cleave.attest.Verdicts.needs;
import static dev.cleave.attest.Verdicts.refused;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cleave.attest.IntelMachine.Format;
import dev.cleave.internal.platform.HardwareEvidence;
import org.junit.jupiter.api.Test;

/** Claims inside a processor's quote, as an enclave wraps them, under roots of the tests' own. */
class HardwareEvidenceTest {
  private static final byte[] CLAIMS = OwnEvidence.CLAIMS.getBytes(UTF_8);
  private static final byte[] BOUND = HardwareEvidence.reportData(CLAIMS);
  private static final byte[] DATA = Wire.big().hex("5eed").done();
  private static final byte[] NONE = new byte[0];
  private static final String MRTD = "7d".repeat(48);

  private final Sample amd = AmdMachine.sample(machine -> machine.reportData = BOUND);

  private static Policy.Builder pinBoot(Policy.Builder policy) {
    return policy.rtmr(0, "a0".repeat(48)).rtmr(1, "a1".repeat(48)).rtmr(2, "a2".repeat(48));
  }

  private static Sample intel(Format format, byte[] data) {
    return IntelMachine.sample(format, machine -> machine.reportData = data);
  }

  private static Sample wrapped(String kind, byte[] claims, Sample bare, byte[] certificates) {
    return bare.withEvidence(HardwareEvidence.wrap(kind, claims, bare.evidence(), certificates));
  }

  private static Verdict expecting(Sample sample, String purpose, byte[] data) {
    return sample.verify(Sample.NOW, policy -> policy.build().expecting(purpose, data));
  }

  @Test
  void anEnclavesIdentityIsTheQuotesAndItsDataIsTheClaims() {
    Sample sgx = wrapped("sgx", CLAIMS, intel(Format.SGX_3, BOUND), NONE);
    Verdict verdict = accepted(expecting(sgx, "application", DATA));
    assertThat(verdict.kind()).isEqualTo("sgx");
    assertThat(verdict.backend()).hasValue("sgx");
    assertThat(verdict.measurement()).isEqualTo("e1".repeat(32));
    assertThat(verdict.signer()).hasValue("51".repeat(32));
    assertThat(verdict.product()).hasValue("7");
    refused(sgx.verify(policy -> policy.measurement(OwnEvidence.MEASUREMENT)), "measurement is e1");
    refused(expecting(sgx, "channel", DATA), "has the purpose application");
    refused(expecting(sgx, "application", Wire.big().hex("5e").done()), "another request");
  }

  @Test
  void aGuestCannotClaimASigner() {
    Sample snp = wrapped("snp", CLAIMS, amd, NONE);
    assertThat(accepted(snp.verify()).measurement()).isEqualTo("3e".repeat(48));
    refused(snp.verify(policy -> policy.signer(OwnEvidence.SIGNER)), "has no signer");
    refused(snp.verify(policy -> policy.product("vault")), "has no product");
    refused(snp.verify(policy -> policy.minSecurityVersion(1)), "states no security version");
  }

  @Test
  void otherClaimsOrAnotherKindAreRefused() {
    byte[] other = OwnEvidence.CLAIMS.replace("application", "channel").getBytes(UTF_8);
    refused(wrapped("snp", other, amd, NONE).verifyLeniently(), "not made for these claims");
    refused(wrapped("sgx", CLAIMS, amd, NONE).verifyLeniently(), "its kind, sgx");
    Sample tdx = intel(Format.TDX_4, BOUND);
    refused(wrapped("sgx", CLAIMS, tdx, NONE).verifyLeniently(), "its kind, sgx");
    refused(wrapped("snp", CLAIMS, tdx, NONE).verifyLeniently(), "its kind, snp");
    Verdicts.eachTruncationRefused(wrapped("snp", CLAIMS, amd, NONE));
  }

  @Test
  void aDebugImageNeedsTheAllowanceOnSoundHardware() {
    byte[] debug = OwnEvidence.CLAIMS.replace("debug false", "debug true").getBytes(UTF_8);
    Sample quote = intel(Format.SGX_3, HardwareEvidence.reportData(debug));
    assertThat(needs(Allowance.DEBUG, wrapped("sgx", debug, quote, NONE)).debug()).isTrue();
  }

  @Test
  void aTdxGuestsClaimsCountOnlyIfAllThatBootedIsPinned() {
    Sample tdx = wrapped("tdx", CLAIMS, intel(Format.TDX_4, BOUND), NONE);
    accepted(tdx.verify(policy -> pinBoot(policy).measurement(MRTD)));
    refused(tdx.verify(HardwareEvidenceTest::pinBoot), "count only if");
    refused(tdx.verify(policy -> policy.measurement(MRTD)), "count only if");
    refused(tdx.verify(policy -> policy.measurement(MRTD).rtmr(1, "a1".repeat(48))), "only if");
    refused(
        tdx.verify(
            policy -> policy.measurement(MRTD).rtmr(1, "a1".repeat(48)).rtmr(2, "a2".repeat(48))),
        "ACPI tables");
    refused(
        tdx.verify(policy -> pinBoot(policy).measurement(MRTD).rtmr(2, "00".repeat(48))),
        "register rtmr:2");
  }

  @Test
  void aBareQuoteOpensNoChannel() {
    Sample bare = intel(Format.TDX_4, DATA);
    accepted(expecting(bare, "application", DATA));
    refused(expecting(bare, "channel", DATA), "bare quote");
  }

  @Test
  void theHostsCertificatesLinkAChainAndAreNoRoot() {
    byte[] table = table(amd.files().get("vcek.der"), AmdMachine.ASK.der(), AmdMachine.ARK.der());
    Sample alone = amd.without("vcek.der").without("ask.der");
    accepted(wrapped("snp", CLAIMS, alone, table).verify());
    refused(wrapped("snp", CLAIMS, alone, NONE).verify(), "VCEK certificate is missing");
    refused(wrapped("snp", CLAIMS, alone, table).trusting().verify(), "not a trusted root");
    table[23] = (byte) 0xff;
    refused(wrapped("snp", CLAIMS, alone, table).verify(), "points outside");
  }

  private static byte[] table(byte[]... certificates) {
    Wire rows = Wire.little();
    Wire bodies = Wire.little();
    for (byte[] certificate : certificates) {
      rows.bytes(Wire.filled(16, 0x63));
      rows.number(4, 24L * (certificates.length + 1) + bodies.done().length);
      rows.number(4, certificate.length);
      bodies.bytes(certificate);
    }
    return rows.zeros(24).bytes(bodies.done()).done();
  }
}

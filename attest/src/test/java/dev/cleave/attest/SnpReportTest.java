package dev.cleave.attest;

import static dev.cleave.attest.AmdMachine.ARK;
import static dev.cleave.attest.AmdMachine.ASK;
import static dev.cleave.attest.AmdMachine.sample;
import static dev.cleave.attest.Verdicts.accepted;
import static dev.cleave.attest.Verdicts.needs;
import static dev.cleave.attest.Verdicts.refused;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** SEV-SNP reports under a root of the tests' own. */
class SnpReportTest {
  private final Sample sound = sample();

  @ParameterizedTest
  @ValueSource(ints = {2, 3, 4, 5})
  void aSoundReportIsAcceptedAndRead(int version) {
    Verdict verdict = accepted(sample(machine -> machine.version = version).verify());
    assertThat(verdict.kind()).isEqualTo("snp");
    assertThat(verdict.measurement()).isEqualTo("3e".repeat(48));
    assertThat(verdict.data()).isEqualTo(Wire.filled(64, 0xda));
    assertThat(verdict.status()).isEqualTo("NotRated");
    assertThat(verdict.warnings())
        .anyMatch(warning -> warning.contains("bootloader 4, tee 2, snp 24, microcode 219"));
  }

  @Test
  void flippingAnyByteIsRefused() {
    Verdicts.eachFlipRefused(sound, sound.evidence().length);
  }

  @Test
  void flippingAnySignedByteOfTheVcekIsRefused() {
    Verdicts.eachFlipRefused(sound, "vcek.der");
  }

  @Test
  void everyTruncationAndAnyAdditionIsRefused() {
    Verdicts.eachTruncationRefused(sound);
    byte[] longer = Wire.little().bytes(sound.evidence()).text("\n").done();
    refused(sound.withEvidence(longer).verifyLeniently(), "1 bytes after its last field");
  }

  @Test
  void aWrongRootIsRefused() {
    refused(sound.with("ark.pem", ARK.pem()).trusting().verifyLeniently(), "not a trusted root");
    Holder namesake = Holder.root("ARK-Test", ASK.keys());
    refused(sound.trusting(namesake.certificate()).verifyLeniently(), "does not chain");
  }

  @Test
  void aRevokedKeyIsRefused() {
    Map.of(ASK, ARK, new AmdMachine().vcek(), ASK)
        .forEach(
            (revoked, issuer) -> {
              byte[] list = issuer.crl(Holder.ISSUED, Sample.NEXT_UPDATE, List.of(revoked));
              Verdict verdict = sound.with("other.crl", list).verifyLeniently();
              assertThat(refused(verdict, "is revoked").status()).isEqualTo("Revoked");
            });
  }

  @Test
  void aMissingCertificateIsRefusedAndAMissingListIsAWarning() {
    refused(sound.without("vcek.der").verifyLeniently(), "VCEK certificate is missing");
    refused(sound.without("ask.der").verifyLeniently(), "\"SEV-Test\", which was not given");
    assertThat(accepted(sound.without("ark.crl").verify()).warnings())
        .anyMatch(warning -> warning.contains("revocation list was not given"));
  }

  @Test
  void expiredCollateralNeedsTheAllowance() {
    byte[] stale = ARK.crl(Holder.ISSUED, Sample.NOW.minusSeconds(1), List.of());
    Verdict verdict = needs(Allowance.EXPIRED_COLLATERAL, sound.with("ark.crl", stale));
    assertThat(verdict.status()).isEqualTo("Expired");
    refused(sound.verifyAt(Holder.LAPSES.plusSeconds(1)), "\"SEV-VCEK\" expired");
  }

  @Test
  void debuggingAndMigrationEachNeedTheirAllowance() {
    needs(Allowance.DEBUG, sample(machine -> machine.policy |= 1 << 19));
    needs(Allowance.MIGRATION, sample(machine -> machine.policy |= 1 << 18));
  }

  @Test
  void aKeyOfOldFirmwareOrAnotherChipCannotVouch() {
    refused(
        sample(machine -> machine.tcb = "04020000000019db").verifyLeniently(),
        "claims snp level 25, and its VCEK is for level 24");
    refused(sample(machine -> machine.chip = Wire.filled(64, 1)).verifyLeniently(), "another chip");
    accepted(sample(machine -> machine.chip = new byte[64]).verify());
  }

  @Test
  void thePolicySetsTheLeastTcbInEitherLayout() {
    Sample turin = sample(AmdMachine::becomeTurin);
    for (Sample sample : List.of(sound, turin)) {
      Verdict met = sample.verify(policy -> policy.minSnpTcb("snp", 24).minSnpTcb("tee", 2));
      assertThat(accepted(met).status()).isEqualTo("UpToDate");
      Verdict old =
          sample.verify(policy -> policy.minSnpTcb("microcode", 220).allow(Allowance.values()));
      assertThat(refused(old, "microcode level is 219").status()).isEqualTo("OutOfDate");
    }
    refused(turin.verify(policy -> policy.minSnpTcb("fmc", 2)), "fmc level is 1");
  }

  @Test
  void reportsThatProveNothingHereAreRefused() {
    refused(sample(machine -> machine.vmpl = -1).verifyLeniently(), "the host asked");
    refused(sample(machine -> machine.signingKey = 1).verifyLeniently(), "VLEK");
    refused(sample(machine -> machine.structVersion = 2).verifyLeniently(), "struct version 2");
  }
}

package dev.cleave.attest;

import static dev.cleave.attest.Allowance.SOFTWARE;
import static dev.cleave.attest.OwnEvidence.CLAIMS;
import static dev.cleave.attest.OwnEvidence.MEASUREMENT;
import static dev.cleave.attest.OwnEvidence.PLATFORM;
import static dev.cleave.attest.OwnEvidence.SIGNER;
import static dev.cleave.attest.OwnEvidence.software;
import static dev.cleave.attest.Verdicts.accepted;
import static dev.cleave.attest.Verdicts.needs;
import static dev.cleave.attest.Verdicts.refused;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Evidence that a key in software signs, and what a policy can ask of it. */
class OwnEvidenceTest {
  private final Sample sound = software(CLAIMS);

  @Test
  void softwareEvidenceNeedsTheAllowanceAndStatesItsClaims() {
    Verdict verdict = needs(SOFTWARE, sound);
    assertThat(verdict.kind()).isEqualTo("software");
    assertThat(verdict.backend()).hasValue("process");
    assertThat(verdict.measurement()).isEqualTo(MEASUREMENT);
    assertThat(verdict.signer()).hasValue(SIGNER);
    assertThat(verdict.product()).hasValue("vault");
    assertThat(verdict.securityVersion()).hasValue(3);
    assertThat(verdict.data()).asHexString().isEqualTo("5EED");
    assertThat(verdict.platformKey())
        .hasValue(Wire.toHex(Wire.sha256(PLATFORM.getPublic().getEncoded())));
  }

  @Test
  void aDebugEnclaveNeedsASecondAllowance() {
    Sample debug = software(CLAIMS.replace("debug false", "debug true"));
    refused(debug.verify(SOFTWARE), "--allow debug");
    accepted(debug.verify(SOFTWARE, Allowance.DEBUG));
  }

  @Test
  void theKeyInTheEvidenceIsBelievedOnlyIfThePolicyHasIt() {
    Sample alone = sound.without("platform.pem");
    String fingerprint = KeyFiles.fingerprint(PLATFORM.getPublic());
    refused(alone.verifyLeniently(), "sha256:" + fingerprint + ", which you did not give");
    accepted(alone.verify(policy -> policy.allow(SOFTWARE).platformKey(fingerprint)));
    Holder certified = Holder.root("platform", PLATFORM);
    refused(alone.with("certificate.pem", certified.pem()).verifyLeniently(), "did not give");
  }

  @Test
  void anyChangeOrTruncationIsRefused() {
    Verdicts.eachFlipRefused(sound, sound.evidence().length);
    Verdicts.eachTruncationRefused(sound);
  }

  @Test
  void everyRuleOfThePolicyMustHold() {
    UnaryOperator<Policy.Builder> base = policy -> policy.allow(SOFTWARE);
    accepted(
        sound.verify(
            policy ->
                base.apply(policy)
                    .measurement(SIGNER)
                    .measurement(MEASUREMENT)
                    .signer(SIGNER)
                    .product("vault")
                    .backend("process")
                    .minSecurityVersion(3)));
    Map.<String, UnaryOperator<Policy.Builder>>of(
            "the measurement is abab", policy -> policy.signer(SIGNER).measurement(SIGNER),
            "the signer is cdcd", policy -> policy.measurement(MEASUREMENT).signer(MEASUREMENT),
            "the product is vault", policy -> policy.product("Vault"),
            "the back end is process", policy -> policy.backend("sgx"),
            "the security version is 3", policy -> policy.minSecurityVersion(4))
        .forEach((reason, rule) -> refused(sound.verify(p -> rule.apply(base.apply(p))), reason));
  }

  @Test
  void anUnsignedImageMeetsNoRuleAboutItsSigner() {
    Sample unsigned = software(CLAIMS.replace(SIGNER, "-").replace("vault", "-"));
    assertThat(accepted(unsigned.verify(SOFTWARE)).signer()).isEmpty();
    refused(unsigned.verify(policy -> policy.allow(SOFTWARE).signer(SIGNER)), "has no signer");
  }

  @Test
  void theDataAndThePurposeMustBeExactlyThoseExpected() {
    BiFunction<String, String, Verdict> expecting =
        (purpose, hex) ->
            sound.verify(
                Sample.NOW,
                policy ->
                    policy.allow(SOFTWARE).build().expecting(purpose, Wire.big().hex(hex).done()));
    accepted(expecting.apply("application", "5eed"));
    refused(expecting.apply("application", "5eed00"), "not the expected data");
    refused(expecting.apply("application", ""), "not the expected data");
    refused(expecting.apply("channel", "5eed"), "has the purpose application");
  }

  @Test
  void dataHasUpTo1024Bytes() {
    assertThat(accepted(software(CLAIMS.replace("5eed", "-")).verify(SOFTWARE)).data()).isEmpty();
    accepted(software(CLAIMS.replace("5eed", "00".repeat(1024))).verify(SOFTWARE));
    refused(software(CLAIMS.replace("5eed", "00".repeat(1025))).verifyLeniently(), "1024 bytes");
  }

  @ParameterizedTest
  @CsvSource({
    "cleave-claims 1, cleave-claims 2",
    "debug false, debug False",
    "version 3, version 03",
    "version 3, version 65536",
    "product vault, product ../vault",
    "product vault, 'product vault\nproduct other'",
    "purpose application, purpose other",
    "data 5eed, data 5EED",
    "data 5eed, 'data 5eed\ndebug true'",
    "backend process, 'backend \033[2J'"
  })
  void claimsWithAnotherSpellingAreRefusedEvenIfSigned(String from, String to) {
    Verdict verdict = refused(software(CLAIMS.replace(from, to)).verifyLeniently(), "the claims");
    assertThat(verdict.toString()).doesNotContain("\033", "\n");
  }

  @Test
  void aPlainTpmQuoteCannotPoseAsAnotherKindsMeasurement() {
    Sample posing = OwnEvidence.quote(new byte[0], Wire.big().hex(MEASUREMENT).done());
    refused(posing.verify(policy -> policy.measurement(MEASUREMENT)), "nothing gives the values");
    refused(posing.with("log", new BootLog().done()).verifyLeniently(), "does not replay");
  }

  @Test
  void theStartupLocalitySetsWherePcrZeroStarts() {
    Sample quote = OwnEvidence.quote(new byte[0], Wire.sha256(OwnEvidence.extended(3, "rom")));
    String locality = "StartupLocality\0\3";
    accepted(quote.with("log", new BootLog().note(locality).measure(0, "rom").done()).verify());
    refused(quote.with("log", new BootLog().measure(0, "rom").done()).verify(), "does not replay");
    refused(
        quote.with("log", new BootLog().measure(0, "rom").note(locality).done()).verify(), "late");
  }

  @Test
  void whatIsNoEvidenceIsRefusedWithAHint() {
    refused(sound.withEvidence(new byte[0]).verify(), "is empty");
    refused(sound.withEvidence(Wire.big().text(MEASUREMENT + "\n").done()).verify(), "Decode it");
    refused(sound.withEvidence(Wire.filled(2000, 0x99)).verify(), "no known kind");
    refused(sound.withEvidence(new byte[(16 << 20) + 1]).verify(), "16 MiB");
  }
}

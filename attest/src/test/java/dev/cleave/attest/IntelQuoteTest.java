package dev.cleave.attest;

import static dev.cleave.attest.IntelMachine.CA;
import static dev.cleave.attest.IntelMachine.PCK;
import static dev.cleave.attest.IntelMachine.ROOT;
import static dev.cleave.attest.IntelMachine.SEPT_VE_DISABLE;
import static dev.cleave.attest.IntelMachine.SIGNER;
import static dev.cleave.attest.IntelMachine.sample;
import static dev.cleave.attest.Verdicts.accepted;
import static dev.cleave.attest.Verdicts.needs;
import static dev.cleave.attest.Verdicts.refused;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.cleave.attest.IntelMachine.Format;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.time.Instant;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** SGX and TDX quotes under a root of the tests' own: signatures, chains, lists and dates. */
class IntelQuoteTest {
  private static final Instant LAST_WEEK = Instant.parse("2025-06-24T00:00:00Z");

  /** Runs a test for the three formats that hardware produces. */
  @Retention(RetentionPolicy.RUNTIME)
  @ParameterizedTest
  @EnumSource(names = {"SGX_3", "TDX_4", "TDX_5"})
  @interface InEachFormat {}

  @ParameterizedTest
  @EnumSource
  void aSoundQuoteIsAcceptedAndRead(Format format) {
    Verdict verdict = accepted(sample(format).verify());
    assertThat(verdict.kind()).isEqualTo(format.isTdx() ? "tdx" : "sgx");
    assertThat(verdict.measurement()).isEqualTo(format.isTdx() ? "7d".repeat(48) : "e1".repeat(32));
    assertThat(verdict.status()).isEqualTo("UpToDate");
    assertThat(verdict.data()).hasSize(64).startsWith(IntelMachine.data());
  }

  @InEachFormat
  void flippingAnyByteBeforeTheCertificatesIsRefused(Format format) {
    Sample sample = sample(format);
    Verdicts.eachFlipRefused(sample, new String(sample.evidence(), ISO_8859_1).indexOf("-----"));
  }

  /** The bundle and the policy hold sound copies of the upper two, which must not stand in. */
  @ParameterizedTest
  @ValueSource(ints = {0, 1, 2})
  void flippingAnySignedByteOfACertificateInTheQuoteIsRefused(int index) {
    IntelMachine sound = IntelMachine.of(Format.SGX_3, machine -> {});
    Sample sample = sound.bundled();
    Policy policy = Unchecked.get(sample::policy).allow(Allowance.values()).build();
    byte[] der = sound.chain.get(index);
    String quote = new String(sample.evidence(), ISO_8859_1);
    Verdicts.eachRefused(
        Verdicts.endOfSigned(der),
        i ->
            Verifier.verify(
                quote.replace(pem(der), pem(Wire.flipped(der, i))).getBytes(ISO_8859_1),
                policy,
                Sample.NOW));
  }

  private static String pem(byte[] der) {
    return new String(Holder.pem("CERTIFICATE", der), ISO_8859_1);
  }

  @ParameterizedTest
  @ValueSource(strings = {"tcb-info.json", "identity.json", "signer.der", "root.crl", "pck.crl"})
  void flippingAnySignedByteOfTheCollateralIsRefused(String file) {
    Verdicts.eachFlipRefused(sample(Format.SGX_3), file);
  }

  @InEachFormat
  void everyTruncationIsRefused(Format format) {
    Sample sample = sample(format);
    Verdicts.eachTruncationRefused(sample);
    refused(sample.withEvidence(Arrays.copyOf(sample.evidence(), 1000)).verify(), "truncated");
  }

  @InEachFormat
  void onlyZerosMayFollowAQuote(Format format) {
    Sample sample = sample(format);
    Wire padded = Wire.little().bytes(sample.evidence()).at(8000);
    accepted(sample.withEvidence(padded.done()).verify());
    refused(sample.withEvidence(padded.text("x").done()).verifyLeniently(), "after its end");
  }

  @InEachFormat
  void aWrongRootIsRefused(Format format) {
    Sample sample = sample(format).with("root.pem", ROOT.pem());
    refused(sample.trusting().verifyLeniently(), "\"Test SGX Root\", which is not a trusted root");
    Holder namesake = Holder.root("Test SGX Root", Holder.p256("other"));
    refused(sample.trusting(namesake.certificate()).verifyLeniently(), "does not chain");
  }

  @InEachFormat
  void aRevokedKeyIsRefusedAnywhereInTheChains(Format format) {
    Sample sample = sample(format);
    Map.of(PCK, CA, CA, ROOT, SIGNER, ROOT)
        .forEach(
            (revoked, issuer) -> {
              byte[] list = issuer.crl(LAST_WEEK, Sample.NEXT_UPDATE, List.of(revoked));
              Verdict verdict = sample.with("newer.crl", list).verifyLeniently();
              String name = revoked.certificate().getSubjectX500Principal().getName().substring(3);
              assertThat(refused(verdict, name, "is revoked").status()).isEqualTo("Revoked");
            });
  }

  @InEachFormat
  void missingCollateralIsNamed(Format format) {
    Sample sample = sample(format);
    Map.of(
            "tcb-info.json", "TCB info for FMSPC 00906ed50000 is missing",
            "identity.json", "QE identity is missing",
            "signer.der", "TCB signing certificate",
            "root.crl", "list of \"Test SGX Root\" is missing",
            "pck.crl", "list of \"Test PCK CA\" is missing")
        .forEach((file, reason) -> refused(sample.without(file).verifyLeniently(), reason));
  }

  @InEachFormat
  void eachExpiredPartNeedsTheAllowance(Format format) {
    Sample sample = sample(format);
    UnaryOperator<String> stale =
        text -> text.replace(Sample.NEXT_UPDATE.toString(), LAST_WEEK.toString());
    for (Sample expired :
        List.of(
            sample(format, machine -> machine.editTcbInfo = stale),
            sample(format, machine -> machine.editIdentity = stale),
            sample.with("root.crl", ROOT.crl(Holder.ISSUED, LAST_WEEK, List.of())),
            sample.with("pck.crl", CA.crl(Holder.ISSUED, LAST_WEEK, List.of())))) {
      Verdict verdict = needs(Allowance.EXPIRED_COLLATERAL, expired);
      assertThat(verdict.status()).isEqualTo("Expired");
      assertThat(verdict.reasons()).singleElement().asString().contains("expired on " + LAST_WEEK);
    }
    refused(sample.verifyAt(Holder.LAPSES.plusSeconds(1)), "\"Test PCK\" expired");
  }

  @Test
  void collateralHoldsFromItsFirstSecondToItsLast() {
    Sample sample = sample(Format.SGX_3, machine -> machine.issued = LAST_WEEK);
    refused(sample.verifyAt(LAST_WEEK.minusSeconds(1), Allowance.values()), "not valid until");
    accepted(sample.verifyAt(LAST_WEEK));
    accepted(sample.verifyAt(Sample.NEXT_UPDATE));
    refused(sample.verifyAt(Sample.NEXT_UPDATE.plusSeconds(1)), "expired");
  }

  @Test
  void theNewestTcbInfoOfThatTimeDecides() {
    Sample later =
        sample(
            Format.SGX_3,
            machine -> {
              machine.issued = LAST_WEEK;
              machine.status = "OutOfDate";
            });
    Sample both = sample(Format.SGX_3).with("later.json", later.files().get("tcb-info.json"));
    refused(both.verify(), "OutOfDate");
    accepted(both.verifyAt(LAST_WEEK.minusSeconds(1)));
  }

  @InEachFormat
  void aDebugGuestNeedsTheAllowance(Format format) {
    Sample debug =
        sample(
            format,
            machine -> {
              machine.enclaveFlags |= 2;
              machine.tdAttributes |= 1;
            });
    assertThat(needs(Allowance.DEBUG, debug).debug()).isTrue();
  }

  @Test
  void everyAttributeThatWeakensATdxGuestIsRefused() {
    for (int bit = 0; bit < 64; bit++) {
      long attributes = SEPT_VE_DISABLE ^ (1L << bit);
      Sample sample = sample(Format.TDX_4, machine -> machine.tdAttributes = attributes);
      if (bit <= 15) {
        refused(sample.verify(), "--allow debug");
      } else if (bit == 28 || bit == 29) {
        needs(bit == 28 ? Allowance.SEPT_VE : Allowance.MIGRATION, sample);
      } else if ((bit >= 23 && bit <= 26) || (bit >= 32 && bit <= 61)) {
        refused(sample.verifyLeniently(), "unknown attributes");
      } else {
        accepted(sample.verify());
      }
    }
    needs(Allowance.MIGRATION, sample(Format.TDX_5, machine -> machine.serviceTd = 1));
  }

  @Test
  void aPlatformCannotRateItselfOrCertifyAnother() {
    Sample selfRated = sample(Format.SGX_3, machine -> machine.signer = PCK);
    refused(selfRated.verifyLeniently(), "TCB signing certificate");
    Holder belowCa = CA.leaf("Test TCB Signing", Holder.p256("other"), Map.of());
    refused(
        sample(Format.SGX_3, machine -> machine.signer = belowCa).verifyLeniently(),
        "not a trusted root");
    Holder fromLeaf = IntelMachine.pck(SIGNER, IntelMachine.platform(5, 13));
    refused(
        sample(Format.SGX_3, machine -> machine.certify(fromLeaf, SIGNER)).verifyLeniently(),
        "does not chain");
  }

  @Test
  void aQuoteWithoutCertificatesTakesThemFromTheCollateral() {
    Sample bare = sample(Format.SGX_3, machine -> machine.chain = List.of());
    refused(bare.verifyLeniently(), "no PCK certificate");
    accepted(bare.with("pck.pem", PCK.pem()).with("ca.der", CA.der()).verify());
  }

  @Test
  void thePolicyJudgesAnEnclavesAuthorAndAGuestsRegisters() {
    Sample sgx = sample(Format.SGX_3);
    accepted(
        sgx.verify(policy -> policy.signer("51".repeat(32)).product("7").minSecurityVersion(3)));
    refused(sgx.verify(policy -> policy.minSecurityVersion(4)), "security version is 3");
    refused(sgx.verify(policy -> policy.rtmr(2, "a2".repeat(48))), "no register rtmr:2");
    Sample tdx = sample(Format.TDX_5);
    accepted(tdx.verify(policy -> policy.rtmr(2, "a2".repeat(48))));
    refused(tdx.verify(policy -> policy.rtmr(3, "a2".repeat(48))), "rtmr:3 is a3a3");
    refused(tdx.verify(policy -> policy.signer("51".repeat(32))), "has no signer");
  }

  @Test
  void expectedDataIsPaddedWithZerosAndNeverCut() {
    Sample sample = sample(Format.TDX_4);
    Function<byte[], Verdict> expecting =
        data -> sample.verify(Sample.NOW, policy -> policy.build().expecting("application", data));
    accepted(expecting.apply(IntelMachine.data()));
    refused(expecting.apply(Arrays.copyOf(IntelMachine.data(), 3)), "not the expected data");
    refused(expecting.apply(Arrays.copyOf(IntelMachine.data(), 65)), "has 65 bytes");
  }
}

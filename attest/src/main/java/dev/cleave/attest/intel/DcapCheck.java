package dev.cleave.attest.intel;

import dev.cleave.attest.input.Bytes;
import dev.cleave.attest.input.Json;
import dev.cleave.attest.input.Refusal;
import dev.cleave.attest.trust.Chains;
import dev.cleave.attest.trust.Findings;
import dev.cleave.attest.trust.Keys;
import dev.cleave.attest.trust.Revocation;
import dev.cleave.attest.trust.Signatures;
import java.security.cert.X509Certificate;
import java.util.List;

/**
 * Follows a quote up to Intel's root: the attestation key signs the quote, the quoting enclave
 * names that key, the platform's PCK signs the quoting enclave's report, and Intel certifies the
 * PCK. Then it rates the platform.
 */
public final class DcapCheck {
  private static final String FORGED = "The quote is damaged or forged. Ask for a new one.";

  private DcapCheck() {}

  /** Versions 3 to 5, and then a key type where an SEV-SNP report has zeros. */
  public static boolean recognizes(Bytes evidence) {
    return evidence.length() >= 4
        && evidence.littleEndian(0, 2) >= 3
        && evidence.littleEndian(0, 2) <= 5
        && evidence.littleEndian(2, 2) != 0;
  }

  public static void check(Bytes evidence, Chains given, Findings found) throws Refusal {
    found.dataIsPadded = true;
    Quote quote = Quote.parse(evidence, found);
    attestationKey(quote);
    Chains chains = given.with(quote.qe().certificates());
    List<X509Certificate> path = chains.validate(pcks(quote.qe(), chains), 1);
    intact(quote.qe().certificates().certificates(), path);
    Platform platform = Platform.of(path.get(0));
    boolean tdx = quote.body() instanceof TdReport;
    Json tcbInfo = Documents.tcbInfo(tdx ? "TDX" : "SGX", platform, chains);
    Revocation.require(path, chains);
    Json identity = Documents.identity(tdx ? "TD_QE" : "QE", chains);

    TcbEvaluation evaluation = new TcbEvaluation(tcbInfo, platform, found);
    Rating rating = quote.body() instanceof TdReport td ? evaluation.tdx(td) : evaluation.sgx();
    rating.and(TcbEvaluation.quotingEnclave(identity, quote.qe().report(), found)).record(found);
  }

  private static void attestationKey(Quote quote) throws Refusal {
    Bytes binding = quote.attestationKey().plus(quote.qe().authData()).digest("SHA-256");
    if (!quote.qe().report().reportData().equals(binding.padded(64))) {
      throw new Refusal("the quoting enclave does not vouch for the attestation key", FORGED);
    }
    if (Keys.p256(quote.attestationKey())
        .filter(key -> Signatures.p256(key, quote.signed(), quote.signature()))
        .isEmpty()) {
      throw new Refusal("the quote's signature does not hold", FORGED);
    }
  }

  /** A sound copy in the collateral or among the roots must not cover for a changed quote. */
  private static void intact(List<X509Certificate> carried, List<X509Certificate> path)
      throws Refusal {
    for (X509Certificate certificate : carried) {
      if (!path.contains(certificate)
          && path.stream().noneMatch(issuer -> Signatures.issued(issuer, certificate))) {
        throw new Refusal(
            "the quote's certificate %s is not signed by any key of its chain"
                .formatted(Chains.name(certificate.getSubjectX500Principal())),
            FORGED);
      }
    }
  }

  /** The certificates of the key that signed the quoting enclave's report. */
  private static List<X509Certificate> pcks(Quote.Endorsement qe, Chains chains) throws Refusal {
    List<X509Certificate> all =
        chains.collateral().certificates().stream().filter(Platform::isPck).toList();
    if (all.isEmpty()) {
      throw new Refusal(
          "the quote has no PCK certificate", "Give the platform's, and its chain, as collateral.");
    }
    List<X509Certificate> signers =
        all.stream()
            .filter(pck -> Signatures.p256(pck.getPublicKey(), qe.report().bytes(), qe.signature()))
            .toList();
    if (signers.isEmpty()) {
      throw new Refusal(
          "the signature of the quoting enclave's report does not hold under the PCK certificate",
          FORGED);
    }
    return signers;
  }
}

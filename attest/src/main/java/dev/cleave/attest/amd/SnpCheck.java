package dev.cleave.attest.amd;

import dev.cleave.attest.input.Bytes;
import dev.cleave.attest.input.Refusal;
import dev.cleave.attest.trust.Chains;
import dev.cleave.attest.trust.Findings;
import dev.cleave.attest.trust.Revocation;
import java.security.cert.X509Certificate;
import java.util.List;

/** Follows a report up to AMD's root: the chip's VCEK, the family's ASK and its ARK. */
public final class SnpCheck {
  private SnpCheck() {}

  /** Versions 2 to 5. */
  public static boolean recognizes(Bytes evidence) {
    return evidence.length() >= 4
        && evidence.littleEndian(0, 4) >= 2
        && evidence.littleEndian(0, 4) <= 5;
  }

  public static void check(Bytes evidence, Chains chains, Findings found) throws Refusal {
    found.kind = "snp";
    SnpReport report = SnpReport.parse(evidence, found);
    List<X509Certificate> path = chains.validate(signers(report, chains), 1);
    X509Certificate vcek = path.get(0);
    X509Certificate ask = path.get(1);
    // AMD's one list is the ARK's. It retires a VCEK by raising the TCB instead.
    if (!Revocation.check(ask, path.get(2), chains)) {
      found.warnings.add("AMD's revocation list was not given, so the ASK may have been revoked.");
    }
    Revocation.check(vcek, ask, chains);
    found.snpTcb.putAll(new Vcek(vcek).confirm(report));
  }

  private static List<X509Certificate> signers(SnpReport report, Chains chains) throws Refusal {
    List<X509Certificate> vceks =
        chains.collateral().certificates().stream().filter(Vcek::isVcek).toList();
    if (vceks.isEmpty()) {
      throw new Refusal(
          "the chip's VCEK certificate is missing",
          "Get it and its chain from AMD's Key Distribution Service, and give both as collateral.");
    }
    List<X509Certificate> signers =
        vceks.stream().filter(vcek -> report.isSignedBy(vcek.getPublicKey())).toList();
    if (signers.isEmpty()) {
      throw new Refusal(
          "the report's signature does not hold under the VCEK",
          "Check that the VCEK is for this chip and TCB. If it is, the report is damaged or"
              + " forged.");
    }
    return signers;
  }
}

package dev.cleave.attest.trust;

import dev.cleave.attest.collateral.Collateral;
import dev.cleave.attest.input.Refusal;
import java.security.GeneralSecurityException;
import java.security.cert.X509CRL;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Set;

/**
 * Checks chains against revocation lists. The JDK's checker is not used, because it cannot tell a
 * stale list from a missing one and may go to the network.
 */
public final class Revocation {
  private static final String AGAIN = "Get the list again from the vendor.";

  private Revocation() {}

  /** Checks each certificate below the root, and refuses if its issuer's list was not given. */
  public static void require(List<X509Certificate> path, Chains chains) throws Refusal {
    for (int i = path.size() - 1; i > 0; i--) {
      if (!check(path.get(i - 1), path.get(i), chains)) {
        throw new Refusal(
            listOf(path.get(i)) + " is missing",
            "Get it from the vendor and give it as collateral.");
      }
    }
  }

  /**
   * Returns whether the issuer has a list in the collateral. An entry in any edition revokes, so an
   * old edition cannot hide a new one.
   */
  public static boolean check(X509Certificate certificate, X509Certificate issuer, Chains chains)
      throws Refusal {
    List<Validity> editions = new ArrayList<>();
    for (Collateral.Crl item : chains.collateral().all(Collateral.Crl.class)) {
      X509CRL crl = item.value();
      if (!crl.getIssuerX500Principal().equals(issuer.getSubjectX500Principal())) {
        continue;
      }
      editions.add(authentic(crl, issuer));
      if (crl.getRevokedCertificate(certificate.getSerialNumber()) != null) {
        chains.found().revoked = true;
        throw new Refusal(
            "the certificate %s, serial number %x, is revoked"
                .formatted(
                    Chains.name(certificate.getSubjectX500Principal()),
                    certificate.getSerialNumber()),
            "Trust nothing that it signed. The platform needs a new certificate.");
      }
    }
    if (editions.isEmpty()) {
      return false;
    }
    Collections.max(editions, Validity.newestAt(chains.at())).check(chains.at(), chains.found());
    return true;
  }

  private static Validity authentic(X509CRL crl, X509Certificate issuer) throws Refusal {
    try {
      crl.verify(issuer.getPublicKey());
    } catch (GeneralSecurityException e) {
      throw new Refusal("the signature of " + listOf(issuer) + " does not hold", AGAIN);
    }
    // Critical extensions mark delta lists and lists of limited scope, which omit entries.
    Set<String> critical = crl.getCriticalExtensionOIDs();
    if ((critical != null && !critical.isEmpty()) || crl.getNextUpdate() == null) {
      throw new Refusal(listOf(issuer) + " is partial or has no next update", AGAIN);
    }
    return new Validity(
        listOf(issuer), crl.getThisUpdate().toInstant(), crl.getNextUpdate().toInstant());
  }

  private static String listOf(X509Certificate issuer) {
    return "the revocation list of " + Chains.name(issuer.getSubjectX500Principal());
  }
}

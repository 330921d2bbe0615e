package dev.cleave.attest.trust;

import dev.cleave.attest.collateral.Collateral;
import dev.cleave.attest.input.Refusal;
import dev.cleave.attest.input.Text;
import java.security.GeneralSecurityException;
import java.security.cert.CertPathValidator;
import java.security.cert.CertPathValidatorException;
import java.security.cert.CertificateFactory;
import java.security.cert.PKIXParameters;
import java.security.cert.TrustAnchor;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.Date;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import javax.security.auth.x500.X500Principal;

/** Links certificates to the trusted roots through the collateral, as of one time. */
public record Chains(
    List<X509Certificate> roots, Collateral collateral, Instant at, Findings found) {

  public Chains with(Collateral more) {
    return new Chains(roots, collateral.plus(more), at, found);
  }

  /**
   * Returns a valid chain, from one of some certificates for the same key to its root. The vendors
   * fix the number of intermediates, and insisting on it keeps a key from acting in another's role.
   */
  public List<X509Certificate> validate(List<X509Certificate> leaves, int intermediates)
      throws Refusal {
    List<List<X509Certificate>> paths = newestFirst(leaves).map(List::of).toList();
    for (int i = 0; i < intermediates; i++) {
      paths =
          extend(
              paths,
              collateral.certificates(),
              "was not given",
              "Give the vendor's certificate chain as collateral.");
    }
    paths =
        extend(
            paths,
            roots,
            "is not a trusted root",
            "Collateral never becomes a root. To trust your own, give it with --root or in roots.");
    List<Refusal> failures = new ArrayList<>();
    for (List<X509Certificate> path : paths) {
      try {
        pkix(path);
      } catch (Refusal e) {
        failures.add(e);
        continue;
      }
      for (X509Certificate certificate : path) {
        validity(certificate).check(at, found);
      }
      return path;
    }
    throw failures.get(0);
  }

  /** A certificate's common name, or its whole name if it has none, in quotes. */
  public static String name(X500Principal principal) {
    return Text.quote(principal.getName().replaceFirst("^(?:.*,)?CN=([^,]+).*$", "$1"));
  }

  private List<List<X509Certificate>> extend(
      List<List<X509Certificate>> paths, List<X509Certificate> issuers, String lack, String fix)
      throws Refusal {
    List<List<X509Certificate>> longer = new ArrayList<>();
    for (List<X509Certificate> path : paths) {
      newestFirst(issuers)
          .filter(
              each -> each.getSubjectX500Principal().equals(last(path).getIssuerX500Principal()))
          .forEach(issuer -> longer.add(Stream.concat(path.stream(), Stream.of(issuer)).toList()));
    }
    if (longer.isEmpty()) {
      X509Certificate orphan = last(paths.get(0));
      throw new Refusal(
          "the certificate %s was issued by %s, which %s"
              .formatted(
                  name(orphan.getSubjectX500Principal()),
                  name(orphan.getIssuerX500Principal()),
                  lack),
          fix);
    }
    return longer;
  }

  private Stream<X509Certificate> newestFirst(List<X509Certificate> certificates) {
    return certificates.stream()
        .sorted(Comparator.comparing(Chains::validity, Validity.newestAt(at)).reversed());
  }

  /** Dates are judged apart, since expiry can be allowed, so this runs when the chain was new. */
  private static void pkix(List<X509Certificate> path) throws Refusal {
    List<X509Certificate> belowRoot = path.subList(0, path.size() - 1);
    Instant issued =
        belowRoot.stream().map(each -> validity(each).from()).max(Instant::compareTo).orElseThrow();
    try {
      PKIXParameters parameters = new PKIXParameters(Set.of(new TrustAnchor(last(path), null)));
      parameters.setRevocationEnabled(false);
      parameters.setDate(Date.from(issued));
      CertPathValidator.getInstance("PKIX")
          .validate(
              CertificateFactory.getInstance("X.509").generateCertPath(belowRoot), parameters);
    } catch (GeneralSecurityException e) {
      int index = e instanceof CertPathValidatorException failure ? failure.getIndex() : -1;
      X509Certificate culprit = index < 0 ? last(belowRoot) : path.get(index);
      throw new Refusal(
          "the certificate %s does not chain to the trusted root %s (%s)"
              .formatted(
                  name(culprit.getSubjectX500Principal()),
                  name(last(path).getSubjectX500Principal()),
                  e.getMessage()),
          "It is damaged, forged or from another root. Get it again from the vendor.");
    }
  }

  private static Validity validity(X509Certificate certificate) {
    return new Validity(
        "the certificate " + name(certificate.getSubjectX500Principal()),
        certificate.getNotBefore().toInstant(),
        certificate.getNotAfter().toInstant());
  }

  private static X509Certificate last(List<X509Certificate> path) {
    return path.get(path.size() - 1);
  }
}

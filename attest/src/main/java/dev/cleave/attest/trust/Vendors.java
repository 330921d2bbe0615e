package dev.cleave.attest.trust;

import dev.cleave.attest.collateral.Collateral;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.List;

/**
 * Whom a policy believes about hardware, before the evidence has shown whose hardware it is.
 *
 * @param roots if there are any, they take the place of the built-in ones
 */
public record Vendors(
    List<X509Certificate> roots, Collateral collateral, Instant at, Findings found) {

  public Chains chains(List<X509Certificate> builtIn) {
    return new Chains(roots.isEmpty() ? builtIn : roots, collateral, at, found);
  }
}

package dev.cleave.attest;

import dev.cleave.attest.input.Bytes;
import dev.cleave.attest.trust.Findings;
import dev.cleave.attest.trust.Keys;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Collectors;

/**
 * Holds the findings about genuine evidence against a policy. A rule about something that the
 * evidence does not state is not met.
 */
final class Appraisal {
  private final Findings found;
  private final Rules rules;
  private final List<String> reasons = new ArrayList<>();

  private Appraisal(Findings found, Rules rules) {
    this.found = found;
    this.rules = rules;
  }

  static Verdict of(Findings found, Rules rules) {
    return new Appraisal(found, rules).verdict();
  }

  private Verdict verdict() {
    if (!platformKeyIsKnown()) {
      return new Verdict(found, Verifier.INVALID, reasons);
    }
    snpTcb();
    concerns();
    identity();
    guest();
    rules.registers.forEach(this::register);
    rules.expected.ifPresent(this::binding);
    return new Verdict(found, found.status, reasons);
  }

  private boolean platformKeyIsKnown() {
    Optional<String> unknown =
        found
            .platformKey
            .filter(key -> !rules.platformKeys.contains(key))
            .filter(
                key ->
                    rules.collateral.keys().stream().map(Keys::fingerprint).noneMatch(key::equals));
    unknown.ifPresent(
        key ->
            reasons.add(
                "the evidence is signed by the key sha256:"
                    + key
                    + ", which you did not give. Get the platform's public key from its"
                    + " administrator, and give it as collateral or in platform-keys."));
    return unknown.isEmpty();
  }

  private void concerns() {
    for (Findings.Concern concern : found.concerns) {
      Allowance allowance = concern.allowance();
      if (rules.allowances.contains(allowance)) {
        found.warnings.add(concern.cause() + ". This is allowed.");
        continue;
      }
      reasons.add(
          "%s. To accept that, give --allow %s, or allow = [\"%s\"] in a policy."
              .formatted(concern.cause(), allowance, allowance));
      if (allowance == Allowance.EXPIRED_COLLATERAL) {
        found.status = "Expired";
      }
    }
  }

  private void snpTcb() {
    if (found.snpTcb.isEmpty()) {
      return;
    }
    // Processors before Turin have no fmc.
    List<String> rated =
        found.snpTcb.keySet().stream().filter(rules.minSnpTcb::containsKey).toList();
    if (rated.isEmpty()) {
      found.warnings.add(
          "the platform's TCB is %s, and AMD signs no rating of it. Set min-snp-tcb in a policy."
              .formatted(
                  found.snpTcb.entrySet().stream()
                      .map(part -> part.getKey() + " " + part.getValue())
                      .collect(Collectors.joining(", "))));
      return;
    }
    found.status = Findings.UP_TO_DATE;
    found.snpTcb.forEach(
        (part, level) -> {
          int least = rules.minSnpTcb.getOrDefault(part, 0);
          if (level < least) {
            found.status = Allowance.OUT_OF_DATE.toString();
            reasons.add(
                "the platform's %s level is %d, and min-snp-tcb requires %d. Update its firmware."
                    .formatted(part, level, least));
          }
        });
  }

  private void identity() {
    among("measurement", Optional.of(found.measurement), rules.measurements);
    among("signer", found.signer, rules.signers);
    among("product", found.product, rules.product.map(Set::of).orElse(Set.of()));
    among("back end", found.backend, rules.backends);
    if (found.securityVersion.orElse(0) < rules.minSecurityVersion) {
      reasons.add(
          (found.securityVersion.isPresent()
                  ? "the security version is " + found.securityVersion.getAsInt()
                  : "the evidence states no security version")
              + ", and the policy requires at least "
              + rules.minSecurityVersion
              + ". Deploy a newer image.");
    }
    if (rules.measurements.isEmpty() && rules.signers.isEmpty() && rules.registers.isEmpty()) {
      found.warnings.add("no measurement or signer was expected, so any code would do.");
    }
    if (rules.expected.isEmpty()) {
      found.warnings.add("no data was expected, so this may be a replay of old evidence.");
    }
  }

  /** A guest's claims are worth what is known of the code that booted in it. */
  private void guest() {
    if (found.purpose.isEmpty()) {
      return;
    }
    if (found.kind.equals("tdx")) {
      if (rules.measurements.isEmpty() || !pins("rtmr:0", "rtmr:1", "rtmr:2")) {
        reasons.add(
            "a TDX guest's claims count only if its firmware, ACPI tables, kernel, command line and"
                + " initramfs are known. Give the policy that cleave measure --policy prints, with"
                + " rtmr 0 from a launch that you trust.");
      }
    } else if (found.kind.equals("snp")) {
      found.warnings.add(
          "SEV-SNP does not measure the host's ACPI tables, whose code can read the guest unless"
              + " its kernel confines it.");
    } else if (found.kind.equals("tpm") && found.backend.equals(Optional.of("vm"))) {
      if (!found.registers.keySet().containsAll(List.of("sha256:4", "sha256:8", "sha256:9"))) {
        reasons.add(
            "the guest's quote does not cover PCRs 4, 8 and 9, which show what it booted. Ask for"
                + " new evidence.");
      } else if (!pins("sha256:4", "sha256:9")) {
        found.warnings.add(
            "PCRs 4 and 9 were not expected, so the measurement is only the guest's own word.");
      }
    }
  }

  private boolean pins(String... registers) {
    return rules.registers.keySet().containsAll(List.of(registers));
  }

  private void among(String what, Optional<String> actual, Set<String> wanted) {
    if (!wanted.isEmpty() && actual.filter(wanted::contains).isEmpty()) {
      mismatch(what, actual, String.join(" or ", wanted));
    }
  }

  private void register(String name, Bytes wanted) {
    among(
        "register " + name,
        Optional.ofNullable(found.registers.get(name)).map(Bytes::hex),
        Set.of(wanted.hex()));
  }

  private void mismatch(String what, Optional<String> actual, String wanted) {
    reasons.add(
        actual.map(value -> "the " + what + " is " + value).orElse("the evidence has no " + what)
            + ", and "
            + wanted
            + " was expected. Check what is deployed, or correct the policy.");
  }

  private void binding(Rules.Expected expected) {
    // A bare quote would let a guest around the rules for claims.
    if (found.purpose.isEmpty() && expected.purpose().equals("channel")) {
      reasons.add(
          "the evidence is a bare quote, and a channel needs Cleave's claims. Check what answers at"
              + " that address.");
    }
    found
        .purpose
        .filter(purpose -> !purpose.equals(expected.purpose()))
        .ifPresent(
            purpose ->
                reasons.add(
                    "the evidence has the purpose %s, and %s was expected. Ask for new evidence."
                        .formatted(purpose, expected.purpose())));
    Bytes wanted =
        found.dataIsPadded ? expected.data().padded(found.data.length()) : expected.data();
    if (found.dataIsPadded && wanted.length() > found.data.length()) {
      reasons.add(
          "the expected data has %d bytes, and report data has %d. Expect a hash of it."
              .formatted(wanted.length(), found.data.length()));
    } else if (!wanted.equals(found.data)) {
      reasons.add(
          "the evidence's data is not the expected data, so it was made for another request. Ask"
              + " for new evidence.");
    }
  }
}

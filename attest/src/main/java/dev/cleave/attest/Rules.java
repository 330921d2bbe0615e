package dev.cleave.attest;

import dev.cleave.attest.collateral.Collateral;
import dev.cleave.attest.input.Bytes;
import java.security.cert.X509Certificate;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** The content of a policy. A builder changes its own copy, and a policy's copy never changes. */
final class Rules {
  /** What the evidence must have been made for. */
  record Expected(String purpose, Bytes data) {}

  final Set<String> measurements = new LinkedHashSet<>();
  final Set<String> signers = new LinkedHashSet<>();
  final Set<String> backends = new LinkedHashSet<>();
  final Set<String> platformKeys = new LinkedHashSet<>();
  final Set<X509Certificate> roots = new LinkedHashSet<>();
  final Set<Allowance> allowances = EnumSet.noneOf(Allowance.class);
  final Map<String, Bytes> registers = new LinkedHashMap<>();
  final Map<String, Integer> minSnpTcb = new LinkedHashMap<>();
  Optional<String> product = Optional.empty();
  int minSecurityVersion;
  Collateral collateral = Collateral.NONE;
  Optional<Expected> expected = Optional.empty();

  Rules copy() {
    Rules copy = new Rules();
    copy.measurements.addAll(measurements);
    copy.signers.addAll(signers);
    copy.backends.addAll(backends);
    copy.platformKeys.addAll(platformKeys);
    copy.roots.addAll(roots);
    copy.allowances.addAll(allowances);
    copy.registers.putAll(registers);
    copy.minSnpTcb.putAll(minSnpTcb);
    copy.product = product;
    copy.minSecurityVersion = minSecurityVersion;
    copy.collateral = collateral;
    copy.expected = expected;
    return copy;
  }
}

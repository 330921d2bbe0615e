package dev.cleave.attest;

import java.io.IOException;
import java.security.cert.X509Certificate;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Function;
import java.util.function.UnaryOperator;

/** Evidence with its collateral, by file name, and the roots to check it against. */
@SuppressWarnings("ArrayRecordComponent") // Never compared or printed.
record Sample(byte[] evidence, Map<String, byte[]> files, List<X509Certificate> roots) {
  static final Instant NOW = Instant.parse("2025-07-01T00:00:00Z");
  static final Instant NEXT_UPDATE = Instant.parse("2025-08-01T00:00:00Z");

  Sample {
    files = new TreeMap<>(files);
  }

  Sample withEvidence(byte[] other) {
    return new Sample(other, files, roots);
  }

  Sample with(String name, byte[] content) {
    Map<String, byte[]> more = new TreeMap<>(files);
    more.put(name, content);
    return new Sample(evidence, more, roots);
  }

  Sample without(String name) {
    Map<String, byte[]> fewer = new TreeMap<>(files);
    if (fewer.remove(name) == null) {
      throw new IllegalArgumentException("there is no file " + name);
    }
    return new Sample(evidence, fewer, roots);
  }

  Sample trusting(X509Certificate... others) {
    return new Sample(evidence, files, List.of(others));
  }

  Policy.Builder policy() throws IOException {
    Policy.Builder policy = Policy.builder();
    roots.forEach(policy::root);
    for (Map.Entry<String, byte[]> file : files.entrySet()) {
      policy.collateral(file.getKey(), file.getValue());
    }
    return policy;
  }

  Verdict verify(Allowance... allowances) {
    return verifyAt(NOW, allowances);
  }

  Verdict verifyAt(Instant at, Allowance... allowances) {
    return verify(at, policy -> policy.allow(allowances).build());
  }

  Verdict verify(UnaryOperator<Policy.Builder> rules) {
    return verify(NOW, policy -> rules.apply(policy).build());
  }

  /** As the command does, it turns collateral that cannot be read into a refusal. */
  Verdict verify(Instant at, Function<Policy.Builder, Policy> finish) {
    try {
      return Verifier.verify(evidence, finish.apply(policy()), at);
    } catch (IOException e) {
      return Verifier.refuse(evidence, e.getMessage());
    }
  }

  /** What no allowance may turn into an acceptance is checked with all of them. */
  Verdict verifyLeniently() {
    return verify(Allowance.values());
  }
}

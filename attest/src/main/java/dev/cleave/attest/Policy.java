package dev.cleave.attest;

import dev.cleave.attest.collateral.Collateral;
import dev.cleave.attest.collateral.CollateralReader;
import dev.cleave.attest.input.Bytes;
import dev.cleave.attest.input.InputFiles;
import dev.cleave.attest.tpm.Bank;
import dev.cleave.attest.tpm.Pcr;
import dev.cleave.attest.trust.Keys;
import dev.cleave.attest.trust.Roots;
import java.io.IOException;
import java.nio.file.Path;
import java.security.PublicKey;
import java.security.cert.X509Certificate;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What evidence must show, whom to believe, and the collateral to check it with. Every rule that is
 * given must hold. It is immutable.
 */
public final class Policy {
  final Rules rules;

  private Policy(Rules rules) {
    this.rules = rules;
  }

  /** Starts from a policy that trusts the vendors' roots and allows no weakness. */
  public static Builder builder() {
    return new Builder(new Rules());
  }

  /** Reads a policy file and the files it names. Errors give the file, line, cause and fix. */
  public static Policy read(Path toml) throws IOException {
    return PolicyFile.read(toml);
  }

  public Builder toBuilder() {
    return new Builder(rules.copy());
  }

  /**
   * Returns a copy that also requires this data and, of Cleave's evidence, this purpose. Fresh
   * random data is what stops a replay.
   */
  public Policy expecting(String purpose, byte[] data) {
    Rules copy = rules.copy();
    copy.expected = Optional.of(new Rules.Expected(PolicyValues.purpose(purpose), Bytes.of(data)));
    return new Policy(copy);
  }

  /** In lower-case hex. Empty if any measurement will do. */
  public Set<String> measurements() {
    return Collections.unmodifiableSet(rules.measurements);
  }

  /** As 64 lower-case hex digits each. Empty if any signer, or none, will do. */
  public Set<String> signers() {
    return Collections.unmodifiableSet(rules.signers);
  }

  public Optional<String> product() {
    return rules.product;
  }

  /**
   * Collects a policy. Calls add to what is there, except for single values. A wrong value throws
   * an {@link IllegalArgumentException} with the cause and the fix.
   */
  public static final class Builder {
    private final Rules rules;

    private Builder(Rules rules) {
      this.rules = rules;
    }

    public Builder measurement(String hex) {
      rules.measurements.add(PolicyValues.measurement(hex));
      return this;
    }

    /** Narrows to one measurement, which must be among those given so far, if there are any. */
    public Builder onlyMeasurement(String hex) {
      String measurement = PolicyValues.measurement(hex);
      if (!rules.measurements.isEmpty() && !rules.measurements.contains(measurement)) {
        throw new IllegalArgumentException(
            "the policy's measurements do not include %s. Add it there, or expect one of them."
                .formatted(measurement));
      }
      rules.measurements.clear();
      return measurement(measurement);
    }

    /** Takes a fingerprint or an MRSIGNER in hex, with or without sha256: before it. */
    public Builder signer(String fingerprint) {
      rules.signers.add(PolicyValues.fingerprint(fingerprint));
      return this;
    }

    /** An RSA key stands for its MRSIGNER, and any other for its fingerprint. */
    public Builder signer(PublicKey key) {
      return signer(Keys.signer(key));
    }

    public Builder product(String name) {
      rules.product = Optional.of(PolicyValues.product(name));
      return this;
    }

    public Builder minSecurityVersion(long version) {
      rules.minSecurityVersion = PolicyValues.upTo(65535, version, "a security version");
      return this;
    }

    public Builder backend(String name) {
      rules.backends.add(PolicyValues.backend(name));
      return this;
    }

    /** Believes what the platform key or TPM attestation key with this fingerprint signs. */
    public Builder platformKey(String fingerprint) {
      rules.platformKeys.add(PolicyValues.fingerprint(fingerprint));
      return this;
    }

    public Builder platformKey(PublicKey key) {
      return add(new Collateral(List.of(new Collateral.Key(key))));
    }

    /** Adds a file of any known kind. A bare public key in it is trusted as a platform key. */
    public Builder collateral(Path file) throws IOException {
      return add(InputFiles.read(file, CollateralReader::read));
    }

    /** As {@link #collateral(Path)}, for content in memory. Errors call it {@code name}. */
    public Builder collateral(String name, byte[] content) throws IOException {
      return add(InputFiles.parse(name, content, CollateralReader::read));
    }

    /** Trusts a root. A policy that has any root does not trust the built-in ones. */
    public Builder root(X509Certificate root) {
      rules.roots.add(root);
      return this;
    }

    /** Trusts the self-issued certificates in a PEM or DER file, in place of the built-in ones. */
    public Builder root(Path file) throws IOException {
      rules.roots.addAll(InputFiles.read(file, Roots::read));
      return this;
    }

    /** Requires a TPM quote that covers this PCR, of a bank such as sha256, with this value. */
    public Builder pcr(String bank, int index, String hex) {
      Bank known = PolicyValues.bank(bank);
      Pcr pcr = new Pcr(known, PolicyValues.upTo(Pcr.COUNT - 1, index, "a PCR's index"));
      rules.registers.put(pcr.toString(), PolicyValues.register(hex, known.bytes()));
      return this;
    }

    /** Requires a TDX quote with this value in a run-time measurement register. */
    public Builder rtmr(int index, String hex) {
      rules.registers.put(
          "rtmr:" + PolicyValues.upTo(3, index, "an RTMR's index"), PolicyValues.register(hex, 48));
      return this;
    }

    /** Sets the least level of fmc, bootloader, tee, snp or microcode for SEV-SNP reports. */
    public Builder minSnpTcb(String part, long level) {
      rules.minSnpTcb.put(
          PolicyValues.snpPart(part), PolicyValues.upTo(255, level, "a patch level"));
      return this;
    }

    public Builder allow(Allowance... allowances) {
      rules.allowances.addAll(List.of(allowances));
      return this;
    }

    public Policy build() {
      return new Policy(rules.copy());
    }

    private Builder add(Collateral more) {
      rules.collateral = rules.collateral.plus(more);
      return this;
    }
  }
}

package dev.cleave.attest;

import dev.cleave.attest.input.Text;
import dev.cleave.attest.trust.Findings;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;

/**
 * The judgement of one piece of evidence. Unless it is {@link #accepted}, the other values are only
 * what the evidence claims. All text is safe to print. It is immutable.
 */
public final class Verdict {
  private final Findings findings;
  private final String status;
  private final List<String> reasons;

  Verdict(Findings findings, String status, List<String> reasons) {
    this.findings = findings;
    this.status = status;
    this.reasons = reasons.stream().map(Text::escape).toList();
  }

  public boolean accepted() {
    return reasons.isEmpty();
  }

  /** One of sgx, tdx, snp, tpm, software and unknown. */
  public String kind() {
    return findings.kind;
  }

  /** In lower-case hex, or empty if the evidence could not be read that far. */
  public String measurement() {
    return findings.measurement;
  }

  /** UpToDate or another of Intel's TCB statuses, NotRated, Expired, Revoked or Invalid. */
  public String status() {
    return status;
  }

  /** Why it was refused. Each gives the cause, and the allowance or another fix. */
  public List<String> reasons() {
    return reasons;
  }

  /** The vendor's advisories for the platform, such as INTEL-SA-00615. */
  public List<String> advisories() {
    return findings.advisories.stream().map(Text::escape).toList();
  }

  /** What was allowed or left unchecked, and so limits what an acceptance proves. */
  public List<String> warnings() {
    return findings.warnings.stream().map(Text::escape).toList();
  }

  public boolean debug() {
    return findings.debug;
  }

  /** As Cleave's evidence names it; sgx for SGX; vm for TDX and SEV-SNP. */
  public Optional<String> backend() {
    return findings.backend;
  }

  /** The fingerprint of the image's author, or MRSIGNER, as 64 hex digits. */
  public Optional<String> signer() {
    return findings.signer;
  }

  /** The product's name, or ISVPRODID in decimal. */
  public Optional<String> product() {
    return findings.product;
  }

  /** The image's security version, or ISVSVN. */
  public OptionalInt securityVersion() {
    return findings.securityVersion;
  }

  /** Either application or channel. Only Cleave's evidence has one. */
  public Optional<String> purpose() {
    return findings.purpose;
  }

  /** The claims' data, the 64 bytes of report data, or a plain TPM quote's extraData. */
  public byte[] data() {
    return findings.data.toArray();
  }

  /** The fingerprint of the platform key or attestation key that signed. */
  public Optional<String> platformKey() {
    return findings.platformKey;
  }

  /** The values of PCRs and RTMRs in hex, by names such as sha256:7 and rtmr:0. */
  public Map<String, String> registers() {
    Map<String, String> values = new LinkedHashMap<>();
    findings.registers.forEach((name, value) -> values.put(name, value.hex()));
    return Collections.unmodifiableMap(values);
  }

  @Override
  public String toString() {
    return "%s %s evidence, status %s%s"
        .formatted(
            accepted() ? "accepted" : "refused",
            kind(),
            status,
            accepted() ? "" : ": " + String.join(" ", reasons));
  }
}

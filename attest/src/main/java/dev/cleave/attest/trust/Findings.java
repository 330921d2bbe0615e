package dev.cleave.attest.trust;

import dev.cleave.attest.Allowance;
import dev.cleave.attest.input.Bytes;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalInt;
import java.util.Set;

/**
 * What a check learns about one piece of evidence, before any policy is applied. It is filled in as
 * the check goes, so that a refusal can still say what the evidence claimed.
 */
public final class Findings {
  /** The status of genuine evidence whose platform no vendor or policy rates. */
  public static final String NOT_RATED = "NotRated";

  public static final String UP_TO_DATE = "UpToDate";

  /** Something that is refused unless the policy has the allowance. */
  public record Concern(Allowance allowance, String cause) {}

  public String kind = "unknown";
  public String measurement = "";
  public String status = NOT_RATED;
  public boolean revoked;
  public boolean debug;
  public Optional<String> backend = Optional.empty();
  public Optional<String> signer = Optional.empty();
  public Optional<String> product = Optional.empty();
  public OptionalInt securityVersion = OptionalInt.empty();
  public Optional<String> purpose = Optional.empty();
  public Bytes data = Bytes.EMPTY;

  /** Whether the data fills a field of fixed size, so that shorter data was padded with zeros. */
  public boolean dataIsPadded;

  /** The fingerprint of the key that signed, where no vendor's chain vouches for it. */
  public Optional<String> platformKey = Optional.empty();

  /** Proven values of measurement registers, by names such as sha256:7 and rtmr:0. */
  public final Map<String, Bytes> registers = new LinkedHashMap<>();

  /** The parts of an SEV-SNP platform's TCB version. */
  public final Map<String, Integer> snpTcb = new LinkedHashMap<>();

  public final Set<Concern> concerns = new LinkedHashSet<>();
  public final Set<String> advisories = new LinkedHashSet<>();
  public final Set<String> warnings = new LinkedHashSet<>();

  public void needs(Allowance allowance, String cause) {
    concerns.add(new Concern(allowance, cause));
  }
}

package dev.cleave.attest;

import dev.cleave.attest.amd.SnpCheck;
import dev.cleave.attest.claims.ClaimsCheck;
import dev.cleave.attest.input.Bytes;
import dev.cleave.attest.input.InputFiles;
import dev.cleave.attest.input.Refusal;
import dev.cleave.attest.input.Text;
import dev.cleave.attest.intel.DcapCheck;
import dev.cleave.attest.tpm.TpmCheck;
import dev.cleave.attest.trust.Findings;
import dev.cleave.attest.trust.Roots;
import dev.cleave.attest.trust.Vendors;
import java.io.IOException;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;

/** Judges evidence of any known kind. It uses no network, files or clock, and is thread-safe. */
public final class Verifier {
  static final String INVALID = "Invalid";
  static final String BUG = "this is a bug in Cleave: ";

  private Verifier() {}

  /** Judges evidence as of a time. It never throws, whatever the bytes are. */
  public static Verdict verify(byte[] evidence, Policy policy, Instant at) {
    Findings found = new Findings();
    try {
      check(InputFiles.bounded(evidence), policy.rules, at, found);
      return Appraisal.of(found, policy.rules);
    } catch (Refusal e) {
      return new Verdict(
          found, found.revoked ? "Revoked" : INVALID, List.of(String.valueOf(e.getMessage())));
    } catch (RuntimeException e) {
      return new Verdict(found, INVALID, List.of(BUG + e + ". Report it with the evidence."));
    }
  }

  /** Refuses for a reason outside the evidence, such as an unreadable policy. */
  public static Verdict refuse(byte[] evidence, String reason) {
    Verdict claimed = verify(evidence, Policy.builder().build(), Instant.EPOCH);
    Findings found = new Findings();
    found.kind = claimed.kind();
    found.measurement = claimed.measurement();
    return new Verdict(found, INVALID, List.of(reason));
  }

  /** Reads a file of at most 16 MiB. Errors name the file, the cause and the fix. */
  public static byte[] readFile(Path file) throws IOException {
    return InputFiles.read(file, Bytes::toArray);
  }

  private static void check(Bytes evidence, Rules rules, Instant at, Findings found)
      throws Refusal {
    Vendors vendors = new Vendors(List.copyOf(rules.roots), rules.collateral, at, found);
    if (ClaimsCheck.recognizes(evidence)) {
      ClaimsCheck.check(evidence, vendors, found);
    } else if (TpmCheck.recognizes(evidence)) {
      TpmCheck.checkPlain(evidence, rules.collateral, rules.registers, found);
    } else if (DcapCheck.recognizes(evidence)) {
      DcapCheck.check(evidence, vendors.chains(Roots.intel()), found);
    } else if (SnpCheck.recognizes(evidence)) {
      SnpCheck.check(evidence, vendors.chains(Roots.amd()), found);
    } else {
      throw unknown(evidence);
    }
  }

  private static Refusal unknown(Bytes evidence) {
    if (Text.decode(evidence).matches("[A-Za-z0-9+/=\\s]{64,}+")) {
      return new Refusal(
          "the evidence looks like hex or Base64 text",
          "Decode it first, with xxd -r -p or base64 -d.");
    }
    return new Refusal(
        evidence.length() == 0 ? "the evidence is empty" : "this is no known kind of evidence",
        "Give an SGX or TDX quote, an SEV-SNP report, a TPM quote or Cleave's evidence, whole and"
            + " in binary.");
  }
}

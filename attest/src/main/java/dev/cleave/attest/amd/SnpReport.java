package dev.cleave.attest.amd;

import static java.nio.ByteOrder.LITTLE_ENDIAN;

import dev.cleave.attest.Allowance;
import dev.cleave.attest.input.Bytes;
import dev.cleave.attest.input.Cursor;
import dev.cleave.attest.input.Refusal;
import dev.cleave.attest.trust.Findings;
import dev.cleave.attest.trust.Signatures;
import java.security.PublicKey;
import java.util.Optional;

/** The layout of an SEV-SNP attestation report. Versions 2 to 5 agree on all that is used here. */
record SnpReport(Bytes signed, Bytes r, Bytes s) {
  private static final int SIGNED_BYTES = 0x2a0;
  private static final int NUMBER_BYTES = 72;
  private static final int RESERVED_BYTES = 368;
  private static final int ECDSA_P384_SHA384 = 1;
  private static final int LAST_VMPL = 3;
  private static final long MIGRATE_MA = 1L << 18;
  private static final long DEBUG = 1L << 19;

  /** Records what the report claims in {@code found}, and refuses kinds that prove nothing here. */
  static SnpReport parse(Bytes bytes, Findings found) throws Refusal {
    Cursor in = new Cursor("the SEV-SNP report", bytes, LITTLE_ENDIAN);
    Bytes signed = in.take(SIGNED_BYTES, "body");
    describe(signed, found);
    SnpReport report =
        new SnpReport(
            signed,
            in.take(NUMBER_BYTES, "signature").reversed(),
            in.take(NUMBER_BYTES, "signature").reversed());
    boolean clean = in.take(RESERVED_BYTES, "signature").isZero();
    in.end();
    if (!clean || signed.littleEndian(0x34, 4) != ECDSA_P384_SHA384) {
      throw new Refusal(
          "the report's signature is not in the form of ECDSA on P-384", "Ask for a new report.");
    }
    int signingKey = (signed.at(0x48) >> 2) & 7;
    if (signingKey != 0) {
      throw new Refusal(
          signingKey == 1
              ? "the report is signed by a cloud provider's VLEK, which is not supported"
              : "the report names no signing key",
          "Ask the firmware for a report that the chip's VCEK signs.");
    }
    long vmpl = signed.littleEndian(0x30, 4);
    if (vmpl > LAST_VMPL) {
      throw new Refusal("the host asked for this report, not the guest", "Ask the guest for one.");
    }
    if (vmpl > 0) {
      found.warnings.add("the report is for VMPL " + vmpl + ", not the guest's most trusted code.");
    }
    return report;
  }

  boolean isSignedBy(PublicKey key) {
    return Signatures.ecdsa(key, "SHA-384", signed, r, s);
  }

  /** REPORTED_TCB, from which the VCEK is derived. The firmware keeps it at or below what runs. */
  Bytes tcb() {
    return signed.slice(0x180, 8);
  }

  /** Zeros if the host masks it. */
  Bytes chipId() {
    return signed.slice(0x1a0, 64);
  }

  private static void describe(Bytes signed, Findings found) {
    found.backend = Optional.of("vm");
    found.data = signed.slice(0x50, 64);
    found.dataIsPadded = true;
    found.measurement = signed.slice(0x90, 48).hex();
    long policy = signed.littleEndian(0x08, 8);
    found.debug = (policy & DEBUG) != 0;
    if (found.debug) {
      found.needs(
          Allowance.DEBUG, "the guest's policy allows debugging, so the host can read its memory");
    }
    if ((policy & MIGRATE_MA) != 0) {
      found.needs(
          Allowance.MIGRATION,
          "the guest's policy allows a migration agent, which its measurement does not cover");
    }
  }
}

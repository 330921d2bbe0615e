package dev.cleave.attest.intel;

import dev.cleave.attest.Allowance;
import dev.cleave.attest.input.Bytes;
import dev.cleave.attest.input.Refusal;
import dev.cleave.attest.trust.Findings;
import java.util.Optional;

/** The layout of a TDX quote's body. Version 1.5 adds two fields to the end of version 1.0. */
record TdReport(Bytes bytes) implements Quote.Body {
  static final int BYTES_1_0 = 584;
  static final int BYTES_1_5 = 648;

  private static final int HASH = 48;
  private static final int RTMRS = 4;

  /** The groups "under debug" and "under profiling". Any bit of them breaks isolation. */
  private static final long UNDER_DEBUG = 0xffff;

  /** Bits 23 to 26 are reserved for what weakens a guest, and 32 to 61 have no meaning yet. */
  private static final long UNKNOWN = 0x3fffffff_07800000L;

  private static final long SEPT_VE_DISABLE = 1L << 28;
  private static final long MIGRATABLE = 1L << 29;

  /** TEE_TCB_SVN: the TDX module's version when the guest was launched. */
  Bytes launchSvn() {
    return bytes.slice(0, 16);
  }

  /** TEE_TCB_SVN_2: the module's version now, which an update under the guest has raised. */
  Optional<Bytes> currentSvn() {
    return bytes.length() == BYTES_1_5 ? Optional.of(bytes.slice(584, 16)) : Optional.empty();
  }

  Bytes mrSignerSeam() {
    return bytes.slice(64, HASH);
  }

  Bytes seamAttributes() {
    return bytes.slice(112, 8);
  }

  @Override
  public void describe(Findings found) throws Refusal {
    found.backend = Optional.of("vm");
    found.measurement = bytes.slice(136, HASH).hex();
    for (int i = 0; i < RTMRS; i++) {
      found.registers.put("rtmr:" + i, bytes.slice(328 + i * HASH, HASH));
    }
    found.data = bytes.slice(520, 64);
    long attributes = bytes.littleEndian(120, 8);
    found.debug = (attributes & UNDER_DEBUG) != 0;
    if ((attributes & UNKNOWN) != 0) {
      throw new Refusal(
          "the guest has the unknown attributes 0x%x".formatted(attributes & UNKNOWN),
          "Launch it without them, or update Cleave.");
    }
    if (found.debug) {
      found.needs(Allowance.DEBUG, "this is a debug guest, which the host can inspect");
    }
    if ((attributes & SEPT_VE_DISABLE) == 0) {
      found.needs(
          Allowance.SEPT_VE,
          "the guest lacks SEPT_VE_DISABLE, so the host can cause exceptions on its private pages");
    }
    boolean hasServiceTd = bytes.length() == BYTES_1_5 && !bytes.slice(600, HASH).isZero();
    if ((attributes & MIGRATABLE) != 0 || hasServiceTd) {
      found.needs(
          Allowance.MIGRATION,
          "the guest is migratable or bound to a service TD, which its measurement does not cover");
    }
  }
}

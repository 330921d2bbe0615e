package dev.cleave.internal.platform;

import dev.cleave.Sealing;
import java.io.IOException;

/** A machine's secret, and the key that vouches for its enclaves. */
public interface Root {
  String EVIDENCE_HEADER = "cleave-evidence 1\n";
  int SECRET_BYTES = 32;

  // The files of the state folder in which the two kinds publish their keys.
  String PUBLIC_KEY = "platform.pem";
  String TPM_PUBLIC_KEY = "platform-tpm.pem";

  /** What sealing keys are derived from. A root that cannot keep such a binding says why. */
  byte[] secret(Sealing binding) throws IOException;

  /** False for hardware that has no secret which outlives the enclave. */
  default boolean seals() {
    return true;
  }

  /** Returns evidence that holds the claims. */
  byte[] vouchFor(byte[] claims) throws IOException;
}

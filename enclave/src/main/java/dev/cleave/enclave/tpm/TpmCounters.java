package dev.cleave.enclave.tpm;

import dev.cleave.internal.platform.Counters;
import java.io.IOException;

/** Counters in a TPM. One that is removed and defined again starts above all that it has been. */
public final class TpmCounters implements Counters {
  /** authWrite, the type counter, ownerRead, authRead and noDA. */
  private static final int COUNTER = 0x02060014;

  /** The type, and orderly, with which a loss of power would make the count jump. */
  private static final int KIND = 0x040000f0;

  private static final int WRITTEN = 0x20000000;

  private final String device;

  public TpmCounters(String device) {
    this.device = device;
  }

  @Override
  public long read(int index, boolean advanceFirst) throws IOException {
    try (Tpm tpm = new Tpm(device)) {
      int attributes = tpm.attributes(index);
      if (attributes != 0 && (attributes & KIND) != (COUNTER & KIND)) {
        throw new IOException(
            "The TPM's NV index 0x"
                + Integer.toHexString(index)
                + " is in use, and is no plain counter. Give the store another index.");
      }
      if (advanceFirst) {
        if (attributes == 0) {
          tpm.define(index, COUNTER);
        }
        tpm.increment(index);
      }
      return advanceFirst || (attributes & WRITTEN) != 0 ? tpm.count(index) : 0;
    }
  }
}

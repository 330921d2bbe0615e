package dev.cleave.benchmarks.backends;

import dev.cleave.Enclave;
import dev.cleave.Entry;
import dev.cleave.Trusted;

/** An image that holds this can seal, so a guest's boot is measured. */
@Trusted
@Entry
public final class Sealer {
  public byte[] seal(byte[] data) {
    return Enclave.seal(data);
  }
}

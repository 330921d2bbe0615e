package dev.cleave.internal.platform;

import dev.cleave.EnclaveException;
import java.io.IOException;

/** A platform's monotonic counters, by their NV index in a TPM. */
public interface Counters {
  /** Set in an image that uses one, so that others lose that code. */
  String PROPERTY = "cleave.counters";

  /** Returns 0 for one that was never advanced. */
  long read(int index, boolean advanceFirst) throws IOException;

  /** This program's. The build looks for calls of this. */
  static long count(int index, boolean advanceFirst) {
    return Platforms.current().count(index, advanceFirst);
  }

  /** The range that the TCG leaves to a TPM's owner. */
  static void requireIndex(int index) {
    if (index < 0x01000000 || index > 0x013fffff) {
      throw new EnclaveException(
          "A counter's NV index is from 0x01000000 to 0x013fffff, not 0x"
              + Integer.toHexString(index)
              + ".");
    }
  }
}

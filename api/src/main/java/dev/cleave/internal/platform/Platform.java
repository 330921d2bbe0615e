package dev.cleave.internal.platform;

import dev.cleave.EnclaveException;
import dev.cleave.Sealing;
import org.jspecify.annotations.Nullable;

/**
 * What a back end does for one enclave. It never hands out its root, so an enclave that is broken
 * into gives away no key of a later version or of another product. Safe for any thread; a failure
 * is an {@link dev.cleave.EnclaveException}.
 */
public interface Platform {
  Identity identity();

  /** A key for sealing. It refuses a version above the enclave's own. */
  byte[] key(Sealing binding, int version);

  /** If not, {@link #key} always refuses, and provisioned secrets last only as the enclave does. */
  default boolean seals() {
    return true;
  }

  byte[] evidence(String purpose, byte[] data);

  /** As {@link Counters#read}. */
  default long count(int index, boolean advanceFirst) {
    throw new EnclaveException(
        "This back end has no TPM whose counter the host could not set back. Use the process back"
            + " end, or give the store a Counter of your own.");
  }

  /** A sealed secret, or null if there is none. */
  byte @Nullable [] load(Sealing binding, String name);

  /** Keeps a sealed secret durably, or removes it if that is null. */
  void store(Sealing binding, String name, byte @Nullable [] sealed);
}

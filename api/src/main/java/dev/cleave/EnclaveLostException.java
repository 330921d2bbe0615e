package dev.cleave;

import org.jspecify.annotations.Nullable;

/** The enclave ended. Its objects are gone, and every pending and later call throws this. */
public final class EnclaveLostException extends EnclaveException {
  private static final long serialVersionUID = 1L;

  public EnclaveLostException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}

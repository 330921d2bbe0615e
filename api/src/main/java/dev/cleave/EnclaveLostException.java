package dev.cleave;

import org.jspecify.annotations.Nullable;

/** The enclave ended during a call, or has not come back since. Its objects are gone. */
public final class EnclaveLostException extends EnclaveException {
  private static final long serialVersionUID = 1L;

  public EnclaveLostException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  public EnclaveLostException(String message, @Nullable Throwable cause, boolean mayHaveRun) {
    super(message, cause, mayHaveRun);
  }
}

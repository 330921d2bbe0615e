package dev.cleave;

import org.jspecify.annotations.Nullable;

/** An object belonged to an enclave that has ended since. The call did not run. */
public final class StaleHandleException extends EnclaveException {
  private static final long serialVersionUID = 1L;

  public StaleHandleException(String message, @Nullable Throwable cause) {
    super(message, cause, false);
  }
}

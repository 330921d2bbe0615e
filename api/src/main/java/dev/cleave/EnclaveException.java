package dev.cleave;

import org.jspecify.annotations.Nullable;

/**
 * A call across the wall failed for a reason of Cleave's: the enclave could not start, the member
 * is not an entry, or a value could not cross. What trusted code throws arrives as itself.
 */
public class EnclaveException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  /** It never crosses: a copy has left a call that did run. */
  private boolean notRun;

  public EnclaveException(String message) {
    super(message);
  }

  public EnclaveException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }

  public EnclaveException(String message, @Nullable Throwable cause, boolean mayHaveRun) {
    super(message, cause);
    notRun = !mayHaveRun;
  }

  /**
   * Returns false only if the member was certainly not entered, so that the call is safe to make
   * again. Cleave never repeats a call itself.
   */
  public final boolean mayHaveRun() {
    return !notRun;
  }
}

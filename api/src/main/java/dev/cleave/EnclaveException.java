package dev.cleave;

import org.jspecify.annotations.Nullable;

/**
 * A call across the wall failed for a reason of Cleave's: the enclave could not start, the member
 * is not an entry, or a value could not cross. What trusted code throws arrives as itself.
 */
public class EnclaveException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public EnclaveException(String message) {
    super(message);
  }

  public EnclaveException(String message, @Nullable Throwable cause) {
    super(message, cause);
  }
}

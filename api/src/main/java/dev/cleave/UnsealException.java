package dev.cleave;

/** Sealed data does not open. It never says which check failed. */
public final class UnsealException extends EnclaveException {
  private static final long serialVersionUID = 1L;

  public UnsealException() {
    super(
        "This data cannot be unsealed: it was changed, or was sealed with another context, by"
            + " another enclave, on another machine or at a newer security version.");
  }
}

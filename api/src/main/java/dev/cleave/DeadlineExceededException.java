package dev.cleave;

/** A call outlasted its {@link Deadline}. */
public final class DeadlineExceededException extends EnclaveException {
  private static final long serialVersionUID = 1L;

  public DeadlineExceededException(String message, boolean mayHaveRun) {
    super(message, null, mayHaveRun);
  }
}

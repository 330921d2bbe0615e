package dev.cleave;

/** A service turned a call away, which did not run: it is forbidden, over its rate, or too late for a service that is stopping. */
public final class CallRefusedException extends EnclaveException {
  private static final long serialVersionUID = 1L;

  public CallRefusedException(String message) {
    super(message, null, false);
  }
}

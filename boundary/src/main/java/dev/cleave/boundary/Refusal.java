package dev.cleave.boundary;

/**
 * One call cannot go on, though the channel can. The text reaches the peer, so it may name classes
 * and sizes but never a value.
 */
public final class Refusal extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public Refusal(String reason) {
    super(reason, null, false, false);
  }

  /** Names a failure by its class alone, because the message of foreign code may hold a secret. */
  public static String describe(Throwable failure) {
    return failure instanceof Refusal
        ? String.valueOf(failure.getMessage())
        : "copying a value threw " + failure.getClass().getName();
  }
}

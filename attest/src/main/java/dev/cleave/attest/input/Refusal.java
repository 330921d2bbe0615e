package dev.cleave.attest.input;

/** Input that no allowance can make acceptable. The message gives the cause and then the fix. */
public final class Refusal extends Exception {
  private static final long serialVersionUID = 1L;

  public Refusal(String cause, String fix) {
    super(cause + ". " + fix);
  }
}

package dev.cleave.shield;

/** Encrypted data was refused, or the code behind a shield failed. It never holds plaintext. */
public final class ShieldException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  public ShieldException(String message) {
    super(message);
  }
}

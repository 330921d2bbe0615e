package dev.cleave.hostile.app;

/** An exception with a field of its own. */
public final class Rejected extends Exception {
  private static final long serialVersionUID = 1L;

  public final int code;

  public Rejected(String message, int code) {
    super(message);
    this.code = code;
  }
}

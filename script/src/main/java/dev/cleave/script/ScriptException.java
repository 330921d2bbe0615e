package dev.cleave.script;

/** A script threw, or the enclave stopped it. */
public final class ScriptException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String type;

  public ScriptException(String type, String message) {
    super(type + ": " + message);
    this.type = type;
  }

  /** The name of the script's own class, or {@code LeakError} if the enclave stopped the call. */
  public String type() {
    return type;
  }
}

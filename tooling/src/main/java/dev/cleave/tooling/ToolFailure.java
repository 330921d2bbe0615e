package dev.cleave.tooling;

/** Its message names the cause and the fix. */
public final class ToolFailure extends RuntimeException {
  private static final long serialVersionUID = 1;

  ToolFailure(String message) {
    super(message);
  }
}

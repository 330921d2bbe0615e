package dev.cleave.client;

/** A remote entry threw an exception of a class that the client does not make itself. */
public final class RemoteEntryException extends RuntimeException {
  private static final long serialVersionUID = 1L;

  private final String className;
  private final String detail;

  RemoteEntryException(String className, String detail) {
    super(detail.isEmpty() ? className : className + ": " + detail);
    this.className = className;
    this.detail = detail;
  }

  /** That of the exception inside. */
  public String className() {
    return className;
  }

  /** Its message, or empty. */
  public String detail() {
    return detail;
  }
}

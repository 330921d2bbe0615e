package dev.cleave.boundary.vm;

/** The verbs that a guest sends over the control port beside a shelf's, each in a framed packet. */
public final class Request {
  /**
   * Gives the time in milliseconds, the four words of the identity, each granted variable after a
   * flag, and for each share whether it exists and whether it is a folder.
   */
  public static final String HELLO = "hello";

  /** Takes a host's name, and gives its addresses up to the reply's end. */
  public static final String RESOLVE = "resolve";

  /** Takes the exit status of the enclave's JVM, as a shell would give it. */
  public static final String EXIT = "exit";

  public static final int MOST_BYTES = 8 << 20;

  private Request() {}
}

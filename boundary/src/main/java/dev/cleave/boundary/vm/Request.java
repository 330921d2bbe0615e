package dev.cleave.boundary.vm;

/**
 * What a guest asks over the control port, as a framed packet that starts with the name. A reply is
 * true and the result, or false and the reason.
 */
public enum Request {
  /**
   * Gives the time in milliseconds, the four words of the identity, each granted variable after a
   * flag, and for each share whether it exists and whether it is a folder.
   */
  HELLO,
  /** Takes a host's name, and gives its addresses up to the reply's end. */
  RESOLVE,
  // These are the methods of a shelf.
  READ,
  CREATE,
  REPLACE,
  DELETE,
  /** Takes the exit status of the enclave's JVM, as a shell would give it. */
  EXIT;

  public static final int MOST_BYTES = 8 << 20;
}

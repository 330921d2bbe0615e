package dev.cleave.boundary.call;

import dev.cleave.boundary.Refusal;

/** The calls that Cleave's two halves make for themselves. They never call back. */
public enum Service {
  /** To the enclave: returns once it is confined and ready. */
  HELLO(-1),
  /** To either side: pairs of a handle and a count that the caller no longer holds. */
  RELEASE(-2),
  /** To the enclave: run the shutdown hooks of trusted code. */
  RUN_HOOKS(-3),
  /** To the host: text for standard output or error. */
  PRINT_TEXT(-4),
  /** To the host: bytes for standard output or error. */
  PRINT_BYTES(-5),
  /** To the host: trusted code called {@code System.exit}. */
  EXIT(-6),
  /** To the host: trusted code has shutdown hooks. */
  WANT_HOOKS(-7);

  final int entry;

  Service(int entry) {
    this.entry = entry;
  }

  static Service of(int entry) {
    for (Service service : values()) {
      if (service.entry == entry) {
        return service;
      }
    }
    throw new Refusal("there is no entry " + entry);
  }

  /** One side's half of the services. */
  public interface Provider {
    void serve(Service service, Call call) throws Exception;
  }
}

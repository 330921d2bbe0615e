package dev.cleave.boundary.call;

import dev.cleave.boundary.Refusal;

/** The calls that Cleave's two halves make for themselves. They never call back. */
public enum Service {
  /** To the enclave: returns once it is confined and ready. */
  HELLO(-1),
  /** To either side: pairs of a handle and a count that the caller no longer holds. */
  RELEASE(-2),
  /** To either side: collect garbage, and reply with the pairs to release. */
  COLLECT(-3),
  /**
   * To either side: interrupt the thread that runs a strand's call, and say whether there is one.
   */
  INTERRUPT(-4),
  /** To the enclave: run the shutdown hooks of trusted code. */
  RUN_HOOKS(-5),
  /** To the enclave: wait for trusted code's own threads, and say whether there were any. */
  AWAIT_THREADS(-6),
  /** To the host: text for standard output or error. */
  PRINT_TEXT(-7),
  /** To the host: bytes for standard output or error. */
  PRINT_BYTES(-8),
  /** To the host: trusted code called {@code System.exit}. */
  EXIT(-9),
  /** To the host: trusted code has shutdown hooks. */
  WANT_HOOKS(-10),
  /** To either side: the handle of the object that this thread's constructor call is making. */
  BORN(-11),
  /** To the enclave: let no worker spin for this peer. */
  STOP_SPINNING(-13),
  /** To the enclave, from {@code cleave serve} alone, like those below: a new host. */
  ATTACH(-12),
  /** Reply with what each host has called since the last time. */
  REPORT(-14),
  /** Admit no more calls, and say whether any is in progress. */
  DRAIN(-15),
  /** Take a keyring. */
  SUPPLY(-16),
  /** Reply with the names and versions that a broker has delivered. */
  BROKERED(-17),
  /** To the host: bytes that only the back end understands, and its reply. */
  BACK_END(-18);

  private static final Service[] ALL = values();

  final int entry;

  Service(int entry) {
    this.entry = entry;
  }

  static Service of(int entry) {
    for (Service service : ALL) {
      if (service.entry == entry) {
        return service;
      }
    }
    throw new Refusal("there is no entry " + entry);
  }
}

// The first byte of each value on a tape. Java checks the same grammar.
"use strict";

const TAG = Object.freeze({
  NULL: 0,
  UNDEFINED: 1,
  FALSE: 2,
  TRUE: 3,
  INT: 4,
  FLOAT: 5,
  BIG: 6,
  STRING: 7,
  BYTES: 8,
  LIST: 9,
  DICTIONARY: 10,
  INTS: 11,
  FLOATS: 12,
  EARLIER: 13,
  TYPED: 14,
  SENDERS: 15,
  RECEIVERS: 16,
});

/** Ends a request with the reply "stopped". A script that catches one cannot change its reason. */
class Refusal extends Error {
  #reason;

  /** @param {string} reason */
  constructor(reason) {
    super(reason);
    this.#reason = reason;
  }

  /** @param {any} error */
  static reasonOf(error) {
    return typeof error === "object" && error !== null && #reason in error
      ? error.#reason
      : undefined;
  }
}
// A script must not make one with a reason of its own.
Object.defineProperty(Refusal.prototype, "constructor", { value: Error });

/** @param {unknown} condition @param {string} rule @returns {asserts condition} */
function demand(condition, rule) {
  if (!condition) {
    throw new Refusal(`The request was refused: ${rule}.`);
  }
}

module.exports = { Refusal, TAG, demand };

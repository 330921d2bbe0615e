package dev.cleave.store;

import dev.cleave.internal.platform.Counters;

/** A number that the host cannot set back. Each store needs one of its own. */
public interface Counter {
  /** Returns 0 if it has never been advanced. */
  long read();

  /** Durably adds one and returns the result. The first time, it may jump to any positive value. */
  long advance();

  /**
   * The TPM's counter at an NV index from 0x01000000 to 0x013fffff, which is defined at first use.
   * Outside an enclave it is a file of the development state, which protects nothing.
   */
  static Counter tpm(int index) {
    Counters.requireIndex(index);
    return new Counter() {
      @Override
      public long read() {
        return Counters.count(index, false);
      }

      @Override
      public long advance() {
        return Counters.count(index, true);
      }
    };
  }
}

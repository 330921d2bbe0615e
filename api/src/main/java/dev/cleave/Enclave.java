package dev.cleave;

import dev.cleave.internal.Whereabouts;

/** What code can ask about the enclave. */
public final class Enclave {
  private Enclave() {}

  /** Returns true inside an enclave, and false on the host and in a program that was not split. */
  public static boolean isInside() {
    return Whereabouts.isInside();
  }
}

package dev.cleave;

import dev.cleave.internal.Connections;
import dev.cleave.internal.Whereabouts;

/** What code can ask about the enclave. */
public final class Enclave {
  private Enclave() {}

  /** Returns true inside an enclave, and false on the host and in a program that was not split. */
  public static boolean isInside() {
    return Whereabouts.isInside();
  }

  /**
   * Lets go of the object behind a proxy now, without waiting for the collector. Later use of the
   * proxy throws {@link EnclaveException}. Neither side's collector sees a cycle that spans the
   * wall, so this is the way to free one. It does nothing for any other object, and in an unsplit
   * program.
   */
  public static void release(Object proxy) {
    Connections.release(proxy);
  }
}

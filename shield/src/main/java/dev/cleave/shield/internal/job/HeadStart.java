package dev.cleave.shield.internal.job;

import dev.cleave.EnclaveException;

/** On the host: has the enclave start and fetch its key while the engine itself is starting. */
public final class HeadStart {
  private static final long PATIENCE_MILLIS = 5000;

  private static boolean given;

  private HeadStart() {}

  /** Only for a JVM that will run tasks. A driver on a cluster needs no enclave. */
  public static synchronized void with(Runnable anyEntry) {
    if (given) {
      return;
    }
    given = true;
    Thread thread = new Thread(() -> attempt(anyEntry), "cleave-head-start");
    thread.setDaemon(true);
    thread.start();
    // A driver that fails at once would otherwise leave a half-made copy of the image behind.
    Runtime.getRuntime().addShutdownHook(new Thread(() -> await(thread)));
  }

  private static void attempt(Runnable anyEntry) {
    try {
      anyEntry.run();
    } catch (EnclaveException e) {
      // The first task tries again, and is told.
    }
  }

  private static void await(Thread thread) {
    try {
      thread.join(PATIENCE_MILLIS);
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }
}

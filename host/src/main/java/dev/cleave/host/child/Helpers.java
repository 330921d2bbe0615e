package dev.cleave.host.child;

/** Threads that only serve an enclave's process, and that the JVM's exit need not wait for. */
public final class Helpers {
  static final String NAME = "cleave-parent";

  private Helpers() {}

  public static void start(Runnable job) {
    Thread thread = new Thread(null, job, NAME, 0, false);
    thread.setDaemon(true);
    thread.start();
  }
}

package dev.cleave.host;

/** How long to wait before an enclave is started again. Safe for any number of threads. */
public final class Backoff {
  private static final long FIRST_MILLIS = 100;

  /** After so long a life, the next failure counts as the first. */
  private static final long HEALTHY_NANOS = 10_000_000_000L;

  private final long mostMillis;
  private long nextMillis;
  private long startedAt;
  private boolean up;

  public Backoff(long mostMillis) {
    this.mostMillis = mostMillis;
  }

  public synchronized void started() {
    up = true;
    startedAt = System.nanoTime();
  }

  /** It has ended, or did not start. The first pause is none, and the later ones double. */
  public synchronized long pauseMillis() {
    if (up && System.nanoTime() - startedAt > HEALTHY_NANOS) {
      nextMillis = 0;
    }
    up = false;
    long pause = nextMillis;
    nextMillis = Math.min(mostMillis, Math.max(FIRST_MILLIS, 2 * pause));
    return pause;
  }
}

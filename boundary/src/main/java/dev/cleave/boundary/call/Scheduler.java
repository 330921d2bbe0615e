package dev.cleave.boundary.call;

/** Decides how many of the enclave's workers spin between calls. Safe for any number of threads. */
public interface Scheduler {
  /** How many may spin now. */
  int spinners();

  /** A call found no spinning worker. It ran from {@code began} to {@code now}. */
  default void onFallback(long began, long now, long handoffNanos) {}

  /** Whether spinning workers should call {@link #onSpun}. */
  default boolean wantsNews(long now) {
    return false;
  }

  /** Since it last said so, a worker took some calls from its lane and spent some time waiting. */
  default void onSpun(long hits, long spunNanos, long now, long handoffNanos) {}

  /** A spinning worker yielded, and got its core back only much later. */
  default void onPreempted(long now) {}
}

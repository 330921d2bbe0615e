package dev.cleave.boundary.inside;

import java.util.concurrent.atomic.AtomicLong;

/** A token bucket, kept as the time at which it will be full again. Safe for any thread. */
final class Rate {
  private final long interval;
  private final long capacity;
  private final AtomicLong fullAt = new AtomicLong(System.nanoTime());

  /** It gains a token every {@code interval} nanoseconds. With 0, it has no limit. */
  Rate(long interval, long burst) {
    this.interval = interval;
    capacity = interval * burst;
  }

  boolean take() {
    if (interval == 0) {
      return true;
    }
    while (true) {
      long before = fullAt.get();
      long now = System.nanoTime();
      long owed = Math.max(0, before - now) + interval;
      if (owed > capacity) {
        return false;
      }
      if (fullAt.compareAndSet(before, now + owed)) {
        return true;
      }
    }
  }
}

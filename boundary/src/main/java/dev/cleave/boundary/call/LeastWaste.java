package dev.cleave.boundary.call;

/**
 * Picks, every two milliseconds, the number of spinning workers that would have wasted least:
 * fallback calls × the cost of a blocking hand-off + time spent spinning. It compares what it just
 * saw with estimates for one worker fewer and one more.
 */
public final class LeastWaste implements Scheduler {
  static final long WINDOW_NANOS = 2_000_000;

  /** So many fallbacks end a window early, so that a burst does not wait for its spinner. */
  private static final int ENOUGH_FALLBACKS = 2;

  private static final int PREEMPTIONS_WHEN_CROWDED = 3;
  private static final long CROWDED_NANOS = 20_000_000;
  private static final long MAX_PAUSE_NANOS = 640_000_000;

  /** The longest pause that the last spinner sits out. */
  static final long MAX_SAVINGS_NANOS = 16_000_000;

  private final int most;
  private volatile int spinners;
  private volatile long windowStart;

  /** What spinning has saved and not yet burnt. It bridges the pauses between bursts. */
  private long savings;

  private long fallbacks;
  private long busyNanos;
  private long hits;
  private long spunNanos;

  private long firstPreempted;
  private int preemptions;
  private long crowdedUntil;
  private long pauseNanos = CROWDED_NANOS / 2;

  /** Each spinning worker has a spinning caller. On one core they take turns by yielding. */
  public LeastWaste(int cores, long now) {
    most = Math.max(1, cores / 2);
    windowStart = now;
    firstPreempted = now;
    crowdedUntil = now;
  }

  @Override
  public int spinners() {
    return spinners;
  }

  @Override
  public synchronized void onFallback(long began, long now, long handoffNanos) {
    if (spinners == 0 && began - windowStart > WINDOW_NANOS) {
      startWindow(began);
    }
    fallbacks++;
    busyNanos += now - began;
    if (wantsNews(now) || (fallbacks >= ENOUGH_FALLBACKS && best(now, handoffNanos) > spinners)) {
      // With nobody spinning, one call says nothing about when the next will come.
      if (spinners > 0 || fallbacks >= ENOUGH_FALLBACKS) {
        pick(now, handoffNanos);
      } else {
        windowStart = now - Math.min(busyNanos, WINDOW_NANOS / 2);
        busyNanos = now - windowStart;
      }
    }
  }

  @Override
  public boolean wantsNews(long now) {
    return now - windowStart >= WINDOW_NANOS;
  }

  @Override
  public synchronized void onSpun(long newHits, long newSpunNanos, long now, long handoffNanos) {
    hits += newHits;
    spunNanos += newSpunNanos;
    if (wantsNews(now)) {
      pick(now, handoffNanos);
    }
  }

  /**
   * Where other work wants the cores, yielding gives away whole time slices, and blocking does not.
   */
  @Override
  public synchronized void onPreempted(long now) {
    if (now - firstPreempted > CROWDED_NANOS) {
      firstPreempted = now;
      preemptions = 0;
    }
    if (++preemptions == PREEMPTIONS_WHEN_CROWDED) {
      // Each new try costs a few time slices, so a crowd that stays is tried ever less often.
      pauseNanos =
          now - crowdedUntil < 2 * CROWDED_NANOS
              ? Math.min(2 * pauseNanos, MAX_PAUSE_NANOS)
              : CROWDED_NANOS;
      crowdedUntil = now + pauseNanos;
      spinners = 0;
    }
  }

  private boolean isCrowded(long now) {
    return now - crowdedUntil < 0;
  }

  private void pick(long now, long handoffNanos) {
    int chosen = best(now, handoffNanos);
    savings =
        chosen == 0
            ? 0
            : Math.max(0, Math.min(MAX_SAVINGS_NANOS, savings + hits * handoffNanos - spunNanos));
    spinners = chosen;
    startWindow(now);
  }

  private int best(long now, long handoffNanos) {
    int n = spinners;
    long handoffs = fallbacks * handoffNanos;
    long asIs = handoffs + spunNanos;
    // One fewer: its share of the hits become fallbacks. One more: it takes the fallbacks,
    // and spins for what is left of the window.
    long fewer =
        n == 0
            ? Long.MAX_VALUE
            : asIs + (hits * handoffNanos - spunNanos) / n + (n == 1 ? savings : 0);
    long more =
        n == most || isCrowded(now)
            ? Long.MAX_VALUE
            : spunNanos + Math.max(0, now - windowStart - busyNanos - handoffs);
    return more < asIs && more < fewer ? n + 1 : fewer < asIs ? n - 1 : n;
  }

  private void startWindow(long now) {
    windowStart = now;
    fallbacks = 0;
    busyNanos = 0;
    hits = 0;
    spunNanos = 0;
  }
}

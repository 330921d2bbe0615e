package dev.cleave.internal;

import org.jspecify.annotations.Nullable;

/** Each thread's deadline, by {@code System.nanoTime}. */
public final class Deadlines {
  public static final long NONE = Long.MAX_VALUE;

  private static final ThreadLocal<Long> CURRENT = new ThreadLocal<>();

  /** Spares a program without deadlines the look-up. A thread sees its own write. */
  private static boolean inUse;

  private Deadlines() {}

  public static @Nullable Long current() {
    return inUse ? CURRENT.get() : null;
  }

  public static void set(@Nullable Long deadline) {
    inUse = true;
    if (deadline == null) {
      CURRENT.remove();
    } else {
      CURRENT.set(deadline);
    }
  }

  /** {@link #NONE} if this thread has no deadline. */
  public static long nanosLeft() {
    Long deadline = current();
    return deadline == null ? NONE : deadline - System.nanoTime();
  }
}

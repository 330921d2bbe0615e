package dev.cleave.boundary.track;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Carries tags from one instrumented method to the next on one thread, so no signature changes. */
public final class Tracker {
  private static final int MOST_RELEASED = 16;
  private static final ThreadLocal<@Nullable Tracker> CURRENT = new ThreadLocal<>();

  /** The hash of the callee's signature in the high half, and a bit for each operand in the low. */
  private long pending;

  private int result;

  /** Whether the JDK is working on a secret that its exception would quote. */
  private int quoting;

  private final @Nullable Object[] released = new Object[MOST_RELEASED];
  private int releases;

  private Tracker() {}

  public static Tracker current() {
    Tracker tracker = CURRENT.get();
    if (tracker == null) {
      tracker = new Tracker();
      CURRENT.set(tracker);
    }
    return tracker;
  }

  /**
   * Before a call. A static initializer may run first, so {@link #receive} puts back what was here.
   */
  public long send(int callee, int tags) {
    long before = pending;
    pending = ((long) callee << Integer.SIZE) | Integer.toUnsignedLong(tags);
    result = 0;
    return before;
  }

  /** After it. Returns the result's tag. */
  public int receive(long before) {
    pending = before;
    int tag = result;
    result = 0;
    return tag;
  }

  /** Returns the operands' tags. If the caller sent none, the build's {@code assumed} ones hold. */
  public int enter(int callee, int assumed) {
    if ((int) (pending >>> Integer.SIZE) != callee) {
      return assumed;
    }
    int tags = (int) pending;
    pending = 0;
    return tags;
  }

  public void leave(int tag) {
    result = tag;
  }

  /** Before an instruction whose exception quotes an operand. Returns what to {@link #unquote}. */
  public int quote(int tag) {
    int before = quoting;
    quoting |= tag;
    return before;
  }

  public void unquote(int before) {
    quoting = before;
  }

  public void caught(Object exception) {
    Taint.set(exception, quoting, Taint.WHOLE);
    quoting = 0;
  }

  /**
   * The result of {@code declassify}. A copy has no label, and other objects pass for this call.
   */
  @SuppressWarnings("UnnecessaryBoxing")
  public @Nullable Object release(@Nullable Object value) {
    if (value instanceof String text) {
      return Taint.has(text, Taint.WHOLE) == 0 ? text : new String(text);
    } else if (value instanceof Integer number) {
      return Integer.valueOf(number.intValue());
    } else if (value instanceof Long number) {
      return Long.valueOf(number.longValue());
    }
    released[releases++ & (MOST_RELEASED - 1)] = value;
    return value;
  }

  @SuppressWarnings("ReferenceEquality")
  boolean hasReleased(@Nullable Object value) {
    for (Object one : released) {
      if (one == value) {
        return value != null;
      }
    }
    return false;
  }

  /** An entry begins. */
  void reset() {
    pending = 0;
    result = 0;
    quoting = 0;
    Arrays.fill(released, null);
  }

  boolean hasSecretResult() {
    return result != 0;
  }

  boolean isQuoting() {
    return quoting != 0;
  }
}

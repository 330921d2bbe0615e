package dev.cleave;

import dev.cleave.internal.Deadlines;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * Bounds the time of this thread's calls into an enclave, until it is closed. One within another
 * can only shorten it. It does nothing in an unsplit program, or inside.
 *
 * <pre>{@code
 * try (Deadline deadline = Deadline.after(Duration.ofSeconds(2))) {
 *   signer.sign(document);   // may throw DeadlineExceededException
 * }
 * }</pre>
 */
public final class Deadline implements AutoCloseable {
  private static final Duration LONGEST = Duration.ofDays(10_000);

  private final @Nullable Long outer = Deadlines.current();

  private Deadline() {}

  public static Deadline after(Duration time) {
    long nanos = time.isNegative() ? 0 : (time.compareTo(LONGEST) > 0 ? LONGEST : time).toNanos();
    Deadline made = new Deadline();
    Deadlines.set(System.nanoTime() + Math.min(nanos, Deadlines.nanosLeft()));
    return made;
  }

  /** On the thread that opened it. */
  @Override
  public void close() {
    Deadlines.set(outer);
  }
}

package dev.cleave.boundary.call;

import org.jspecify.annotations.Nullable;
import dev.cleave.boundary.Refusal;

/** What an {@link Endpoint} needs from the side that it belongs to. */
public interface Owner {
  /** Runs a service that only this side offers. */
  void serve(Service service, Call call) throws Exception;

  /** Runs once when the connection fails, and says why in words. */
  String onLoss(Throwable cause);

  /** A call of an entry begins, in either direction. The result is passed to {@link #ended}. */
  default long begun(int entry) {
    return 0;
  }

  default void ended(int entry, long begun, long bytes) {}

  /**
   * Returns why the peer's call must not run, or null.
   *
   * @param nested whether it comes from a callback of a call that was admitted
   */
  default @Nullable String objection(int entry, boolean nested) {
    return null;
  }

  /** The peer's call of an entry has ended with an exception. */
  default void failed(int entry, Throwable failure) {}

  /** Bounds the outermost call of this thread, which is about to block. */
  default @Nullable Timeout timeout() {
    return null;
  }

  /** The handle to send for a proxy that has {@code origin} in place of this endpoint. */
  default long handleOf(Object origin) {
    throw new Refusal("an object of one host cannot be sent to another");
  }
}

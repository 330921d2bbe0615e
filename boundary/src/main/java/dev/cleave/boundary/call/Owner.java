package dev.cleave.boundary.call;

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
}

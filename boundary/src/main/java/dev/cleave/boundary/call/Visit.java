package dev.cleave.boundary.call;

import org.jspecify.annotations.Nullable;

/** Whose call a thread is running, where several peers share one side. One for each thread. */
public final class Visit {
  private static final ThreadLocal<Visit> OF_THREAD = new ThreadLocal<>();

  /** That of the innermost call. */
  @Nullable Endpoint endpoint;

  Visit() {}

  static Visit ofThisThread() {
    Visit visit = OF_THREAD.get();
    if (visit == null) {
      visit = new Visit();
      OF_THREAD.set(visit);
    }
    return visit;
  }

  /** In an enclave: the endpoint whose call this thread is running, if any. */
  public static @Nullable Endpoint current() {
    return ofThisThread().endpoint;
  }
}

package dev.cleave.store.internal.disk;

import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** An interrupt closes a channel that is in use, and drops its lock. None reaches this thread. */
final class Uninterrupted extends Thread {
  interface Step {
    void run() throws IOException;
  }

  private final Step step;
  private @Nullable Throwable failure;

  private Uninterrupted(Step step) {
    super("cleave-store");
    this.step = step;
    setDaemon(true);
  }

  static void run(Step step) throws IOException {
    Uninterrupted thread = new Uninterrupted(step);
    thread.start();
    boolean interrupted = false;
    while (thread.isAlive()) {
      try {
        thread.join();
      } catch (InterruptedException e) {
        interrupted = true;
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    if (thread.failure != null) {
      throw new IOException(thread.failure.getMessage(), thread.failure);
    }
  }

  @Override
  public void run() {
    try {
      step.run();
    } catch (IOException | RuntimeException | Error e) {
      failure = e;
    }
  }
}

package dev.cleave.shield.internal.job;

import dev.cleave.shield.internal.format.Drain;
import dev.cleave.shield.internal.format.Feed;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps on the host what the engine threw during a task's callbacks. Inside it would pass through
 * wrapped code, and come back concealed. An engine tells by the class whether to fetch or retry.
 */
public final class HostFailure {
  private @Nullable Throwable first;

  public Feed guard(Feed feed) {
    return () -> {
      try {
        return feed.next();
      } catch (Throwable thrown) {
        throw keep(thrown);
      }
    };
  }

  public Drain guard(Drain drain) {
    return block -> {
      try {
        drain.put(block);
      } catch (Throwable thrown) {
        throw keep(thrown);
      }
    };
  }

  private IOException keep(Throwable thrown) {
    first = first == null ? thrown : first;
    return new IOException("The engine has failed.");
  }

  /** Throws the engine's own failure, checked or not, if there was one. */
  public void rethrow() {
    if (first != null) {
      HostFailure.<RuntimeException>raise(first);
    }
  }

  @SuppressWarnings("unchecked") // Scala's engines throw checked exceptions undeclared.
  private static <T extends Throwable> void raise(Throwable thrown) throws T {
    throw (T) thrown;
  }
}

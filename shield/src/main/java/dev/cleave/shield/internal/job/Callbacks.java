package dev.cleave.shield.internal.job;

import static java.util.Objects.requireNonNull;

import dev.cleave.shield.internal.format.Drain;
import dev.cleave.shield.internal.format.Feed;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * Keeps what the host throws in a callback. It would pass through wrapped code and come back
 * concealed, and an engine tells by the class whether to fetch or retry.
 */
public final class Callbacks {
  private @Nullable Feed input;
  private @Nullable Drain output;
  private @Nullable Throwable first;

  public Feed guard(Feed feed) {
    input = feed;
    return () -> {
      try {
        return requireNonNull(input).next();
      } catch (Throwable thrown) {
        throw keep(thrown);
      }
    };
  }

  public Drain guard(Drain drain) {
    output = drain;
    return block -> {
      try {
        requireNonNull(output).put(block);
      } catch (Throwable thrown) {
        throw keep(thrown);
      }
    };
  }

  /** Lets go of the task's buffers, which would otherwise wait for the enclave's collector. */
  public void close() {
    input = null;
    output = null;
  }

  private IOException keep(Throwable thrown) {
    first = first == null ? thrown : first;
    return new IOException("The host has failed to read or write.");
  }

  /** Throws the host's own failure, checked or not, if there was one. */
  public void rethrow() {
    if (first != null) {
      Callbacks.<RuntimeException>raise(first);
    }
  }

  @SuppressWarnings("unchecked") // Scala's engines throw checked exceptions undeclared.
  private static <T extends Throwable> void raise(Throwable thrown) throws T {
    throw (T) thrown;
  }
}

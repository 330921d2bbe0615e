package dev.cleave.spark.host;

import static java.util.Objects.requireNonNull;

import dev.cleave.EnclaveException;
import dev.cleave.shield.internal.format.Feed;
import dev.cleave.shield.internal.job.Callbacks;
import dev.cleave.spark.SparkShield;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Iterator;
import java.util.NoSuchElementException;
import org.apache.spark.TaskContext;
import org.apache.spark.util.TaskCompletionListener;
import org.jspecify.annotations.Nullable;

/** The output of the current task, pulled from the enclave as Spark asks for it. */
final class Blocks implements Iterator<byte[]> {
  private final Callbacks callbacks = new Callbacks();
  private final SparkShield shield;
  private byte @Nullable [] ahead;

  Blocks(byte[] job, int stage, int partitions, Feed input) throws IOException {
    try {
      shield = new SparkShield(job, stage, partitions, callbacks.guard(input));
    } finally {
      callbacks.rethrow();
    }
    TaskContext.get().addTaskCompletionListener((TaskCompletionListener) context -> close());
  }

  @Override
  public boolean hasNext() {
    if (ahead == null) {
      try {
        ahead = shield.next();
      } catch (IOException e) {
        throw new UncheckedIOException(e);
      } finally {
        callbacks.rethrow();
      }
    }
    return ahead.length > 0;
  }

  @Override
  public byte[] next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    byte[] block = requireNonNull(ahead);
    ahead = null;
    return block;
  }

  private void close() {
    callbacks.close();
    try {
      shield.close();
    } catch (EnclaveException lost) {
      // Then its memory is free too, and the task has its own failure to tell.
    }
  }
}

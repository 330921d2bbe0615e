package dev.cleave.hadoop.host;

import dev.cleave.internal.PacketReader;
import dev.cleave.shield.internal.format.Drain;
import dev.cleave.shield.internal.format.Feed;
import dev.cleave.shield.internal.job.Callbacks;
import java.io.IOException;
import java.io.InterruptedIOException;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.TaskInputOutputContext;

/** Joins a task's context to the callbacks of the shield. */
final class Carrier {
  /** A step that Hadoop may interrupt. */
  interface Source {
    byte[] next() throws IOException, InterruptedException;
  }

  interface Task {
    void run(Feed input, Drain output) throws IOException;
  }

  private Carrier() {}

  /** If the task {@code shuffles}, its blocks hold pairs. Otherwise they are those of a file. */
  static void run(
      Source input,
      TaskInputOutputContext<?, ?, BytesWritable, BytesWritable> context,
      boolean shuffles,
      Task task)
      throws IOException {
    Callbacks callbacks = new Callbacks();
    Feed feed =
        () -> {
          try {
            return input.next();
          } catch (InterruptedException e) {
            throw interrupted();
          }
        };
    Drain drain =
        block -> {
          if (!shuffles) {
            write(context, new byte[0], block);
            return;
          }
          for (PacketReader pairs = new PacketReader(block); pairs.remaining() > 0; ) {
            write(context, pairs.bytes(), pairs.bytes());
          }
        };
    try {
      task.run(callbacks.guard(feed), callbacks.guard(drain));
    } finally {
      callbacks.close();
      callbacks.rethrow();
    }
  }

  private static void write(
      TaskInputOutputContext<?, ?, BytesWritable, BytesWritable> context, byte[] key, byte[] value)
      throws IOException {
    try {
      context.write(new BytesWritable(key), new BytesWritable(value));
    } catch (InterruptedException e) {
      throw interrupted();
    }
  }

  private static IOException interrupted() {
    Thread.currentThread().interrupt();
    return new InterruptedIOException("The task was interrupted.");
  }
}

package dev.cleave.spark;

import dev.cleave.Trusted;
import dev.cleave.shield.Shield;
import dev.cleave.shield.ShieldException;
import dev.cleave.shield.internal.format.Feed;
import dev.cleave.shield.internal.job.Job;
import dev.cleave.spark.inside.Task;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/**
 * The shield to attach to Spark's functions. {@link ShieldedJob} makes one for each task, and it
 * pulls and gives ciphertext in blocks.
 */
@Trusted
@Shield(
    types = {
      "org.apache.spark.api.java.function.FlatMapFunction",
      "org.apache.spark.api.java.function.PairFlatMapFunction",
      "org.apache.spark.api.java.function.Function",
      "org.apache.spark.api.java.function.PairFunction",
      "org.apache.spark.api.java.function.FilterFunction",
      "org.apache.spark.api.java.function.Function2"
    })
public final class SparkShield {
  private @Nullable Task task;

  /**
   * Starts a task.
   *
   * @param stage how many shuffles come before it
   * @param partitions those of the shuffle after it, or 0 if it writes a part of the result
   */
  public SparkShield(byte[] job, int stage, int partitions, Feed input) throws IOException {
    task = new Task(SparkShield.class, Job.open(job), stage, partitions, input);
  }

  /** The next block of output. It is empty at the end. */
  public synchronized byte[] next() throws IOException {
    Task running = task;
    if (running == null) {
      throw new ShieldException("The task has failed or ended.");
    }
    // Neither a call from within the feed nor one after a failure finds a task to go on with.
    task = null;
    byte[] block = running.next();
    task = block.length > 0 ? running : null;
    return block;
  }

  /** Frees the task's memory at once. */
  public synchronized void close() {
    task = null;
  }

  /** Does nothing, once the enclave is running. */
  public static void start() {}
}

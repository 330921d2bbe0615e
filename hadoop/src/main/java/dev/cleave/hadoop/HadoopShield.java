package dev.cleave.hadoop;

import dev.cleave.Trusted;
import dev.cleave.hadoop.inside.Tasks;
import dev.cleave.shield.Shield;
import dev.cleave.shield.internal.format.Drain;
import dev.cleave.shield.internal.format.Feed;
import dev.cleave.shield.internal.job.Job;
import java.io.IOException;

/**
 * The shield to attach to mappers and reducers. {@link ShieldedJob} calls it, once for each task,
 * and it pulls and pushes ciphertext in blocks.
 */
@Trusted
@Shield(types = {"org.apache.hadoop.mapreduce.Mapper", "org.apache.hadoop.mapreduce.Reducer"})
public final class HadoopShield {
  private HadoopShield() {}

  /** Turns a split into shuffle records, or with no partitions into a part of the result. */
  public static void map(byte[] job, int partitions, Feed split, Drain output) throws IOException {
    new Tasks(HadoopShield.class, Job.open(job)).map(partitions, split, output);
  }

  /** Turns a partition of the shuffle into a part of the result. */
  public static void reduce(byte[] job, Feed partition, Drain output) throws IOException {
    new Tasks(HadoopShield.class, Job.open(job)).reduce(partition, output);
  }

  /** Does nothing, once the enclave is running. */
  public static void start() {}
}

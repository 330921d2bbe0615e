package dev.cleave.hadoop.host;

import dev.cleave.shield.internal.job.Pairs;
import org.apache.hadoop.io.BytesWritable;
import org.apache.hadoop.mapreduce.Partitioner;

/** Sends a record to the partition that the enclave picked. */
public final class ShieldPartitioner extends Partitioner<BytesWritable, BytesWritable> {
  @Override
  public int getPartition(BytesWritable key, BytesWritable value, int partitions) {
    return Pairs.partitionOf(key.getBytes());
  }
}

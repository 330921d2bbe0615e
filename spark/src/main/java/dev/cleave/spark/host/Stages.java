package dev.cleave.spark.host;

import dev.cleave.internal.PacketReader;
import dev.cleave.shield.internal.format.Feed;
import dev.cleave.shield.internal.job.Pairs;
import java.io.IOException;
import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import org.apache.spark.Partitioner;
import org.apache.spark.api.java.JavaRDD;
import scala.Tuple2;

/** Builds the RDDs of a job. Each element is a block of ciphertext. */
public final class Stages {
  private Stages() {}

  /** From the blocks of the splits to those of the result's parts. */
  public static JavaRDD<byte[]> of(byte[] job, JavaRDD<byte[]> splits, int[] partitions) {
    int first = after(0, partitions);
    JavaRDD<byte[]> blocks =
        splits.mapPartitions(
            input -> new Blocks(job, 0, first, () -> input.hasNext() ? input.next() : new byte[0]));
    for (int shuffle = 0; shuffle < partitions.length; shuffle++) {
      int stage = shuffle + 1;
      int next = after(stage, partitions);
      blocks =
          blocks
              .flatMapToPair(Stages::pairsOf)
              .repartitionAndSortWithinPartitions(new Named(partitions[shuffle]), new Unsigned())
              .mapPartitions(pairs -> new Blocks(job, stage, next, feedOf(pairs)));
    }
    return blocks;
  }

  private static int after(int stage, int[] partitions) {
    return stage < partitions.length ? partitions[stage] : 0;
  }

  private static Iterator<Tuple2<byte[], byte[]>> pairsOf(byte[] block) throws IOException {
    List<Tuple2<byte[], byte[]>> pairs = new ArrayList<>();
    for (PacketReader in = new PacketReader(block); in.remaining() > 0; ) {
      pairs.add(new Tuple2<>(in.bytes(), in.bytes()));
    }
    return pairs.iterator();
  }

  private static Feed feedOf(Iterator<Tuple2<byte[], byte[]>> pairs) {
    Pairs block = new Pairs();
    return () -> {
      while (!block.isFull() && pairs.hasNext()) {
        Tuple2<byte[], byte[]> pair = pairs.next();
        block.add(pair._1(), pair._2());
      }
      return block.take();
    };
  }

  /** Sends a record to the partition that the enclave picked. */
  private static final class Named extends Partitioner {
    private static final long serialVersionUID = 1L;

    private final int partitions;

    Named(int partitions) {
      this.partitions = partitions;
    }

    @Override
    public int numPartitions() {
      return partitions;
    }

    @Override
    public int getPartition(Object key) {
      return Pairs.partitionOf((byte[]) key);
    }
  }

  private static final class Unsigned implements Comparator<byte[]>, Serializable {
    private static final long serialVersionUID = 1L;

    @Override
    public int compare(byte[] first, byte[] second) {
      return Arrays.compareUnsigned(first, second);
    }
  }
}

package dev.cleave.shield.internal.job;

import dev.cleave.internal.Packet;
import dev.cleave.internal.platform.Crypto;
import dev.cleave.shield.ShieldException;
import dev.cleave.shield.internal.format.Drain;
import dev.cleave.shield.internal.format.Gcm;
import dev.cleave.shield.internal.format.Share;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import javax.crypto.Mac;

/**
 * Encrypts one attempt's output as {@link Pairs}. It numbers the records of each partition, and at
 * the end gives each a receipt with their count and the task's share.
 */
public final class ShuffleWriter {
  private static final int MOST_PARTITIONS = 1 << 20;

  private final byte[] attempt = Crypto.random(Pairs.ATTEMPT_BYTES);
  private final Mac grouping;
  private final Gcm cipher;
  private final long[] counts;
  private final Drain drain;
  private final Pairs block = new Pairs();
  private boolean failed;

  /** {@code step} is the one that will read the records. */
  public ShuffleWriter(Job job, int step, int partitions, Drain drain) {
    if (partitions < 1 || partitions > MOST_PARTITIONS) {
      throw new ShieldException(
          "The job has a step that reduces, so it needs 1 to "
              + MOST_PARTITIONS
              + " partitions, and has "
              + partitions
              + ".");
    }
    ShuffleKeys keys = new ShuffleKeys(job, step);
    grouping = keys.grouping();
    cipher = keys.of(attempt);
    counts = new long[partitions];
    this.drain = drain;
  }

  /** Sends a record for each run, in the order of the hashes: any other would tell of the keys. */
  public void spill(Groups groups) throws IOException {
    begin();
    List<Pending> pending = new ArrayList<>();
    for (byte[] key; (key = groups.nextKey()) != null; ) {
      byte[] hidden = hide(key);
      for (byte[] run; (run = groups.nextRun()) != null; ) {
        ByteBuffer plain = ByteBuffer.allocate(Integer.BYTES + key.length + run.length);
        pending.add(new Pending(hidden, plain.putInt(key.length).put(key).put(run).array()));
      }
    }
    Collections.sort(pending);
    for (Pending record : pending) {
      send(record.key, counts[Pairs.partitionOf(record.key)]++, record.plain);
    }
    failed = false;
  }

  private byte[] hide(byte[] key) {
    byte[] hash = grouping.doFinal(key);
    return ByteBuffer.allocate(Integer.BYTES + Pairs.HASH_BYTES)
        .putInt((int) Long.remainderUnsigned(ByteBuffer.wrap(hash).getLong(), counts.length))
        .put(hash, 0, Pairs.HASH_BYTES)
        .array();
  }

  /** {@code types} tells the reader how to decode the keys and values. */
  public void finish(Share share, String types) throws IOException {
    begin();
    for (int partition = 0; partition < counts.length; partition++) {
      send(
          ByteBuffer.allocate(Integer.BYTES).putInt(partition).array(),
          Pairs.RECEIPT,
          share
              .writeTo(new Packet())
              .number(counts.length)
              .number(counts[partition])
              .text(types)
              .toBytes());
    }
    byte[] rest = block.take();
    if (rest.length > 0) {
      drain.put(rest);
    }
  }

  /** If wrapped code catches a failure and goes on, the receipts must not vouch for the rest. */
  private void begin() {
    if (failed) {
      throw new ShieldException("The task's output has failed or ended.");
    }
    failed = true;
  }

  private void send(byte[] key, long number, byte[] plain) throws IOException {
    byte[] value = new byte[Pairs.PREFIX_BYTES + plain.length + Gcm.TAG_BYTES];
    ByteBuffer.wrap(value).put(attempt).putLong(number);
    cipher.seal(
        number, Pairs.partitionOf(key), key, plain, 0, plain.length, value, Pairs.PREFIX_BYTES);
    block.add(key, value);
    if (block.isFull()) {
      drain.put(block.take());
    }
  }

  private static final class Pending implements Comparable<Pending> {
    final byte[] key;
    final byte[] plain;

    Pending(byte[] key, byte[] plain) {
      this.key = key;
      this.plain = plain;
    }

    @Override
    public int compareTo(Pending other) {
      return Arrays.compareUnsigned(key, other.key);
    }
  }
}

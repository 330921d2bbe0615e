package dev.cleave.shield.internal.job;

import dev.cleave.internal.Packet;
import dev.cleave.shield.internal.format.Layout;
import java.nio.ByteBuffer;

/**
 * Gathers shuffle records into a block, as {@code [key] [value]} of a {@link Packet}. An engine
 * sends each record to the partition that its key names, and sorts those by their keys' unsigned
 * bytes.
 *
 * <pre>
 * record    partition:4  keyed hash:16    attempt:16  number:8  AES-GCM of [key] values
 * receipt   partition:4                   attempt:16  -1:8      AES-GCM of share partitions count [types]
 * </pre>
 *
 * The key is the associated data. Receipts sort first.
 */
public final class Pairs {
  static final int HASH_BYTES = 16;
  static final int ATTEMPT_BYTES = 16;
  static final int PREFIX_BYTES = ATTEMPT_BYTES + Long.BYTES;
  static final long RECEIPT = -1;

  private Packet block = new Packet();
  private long bytes;

  public static int partitionOf(byte[] key) {
    return ByteBuffer.wrap(key).getInt();
  }

  public void add(byte[] key, byte[] value) {
    block.bytes(key).bytes(value);
    bytes += key.length + value.length;
  }

  public boolean isFull() {
    return bytes >= Layout.BLOCK;
  }

  /** Starts the next block. */
  public byte[] take() {
    byte[] taken = block.toBytes();
    block = new Packet();
    bytes = 0;
    return taken;
  }
}

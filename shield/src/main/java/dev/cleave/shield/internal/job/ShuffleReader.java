package dev.cleave.shield.internal.job;

import static java.util.Objects.requireNonNull;

import dev.cleave.Enclave;
import dev.cleave.internal.PacketReader;
import dev.cleave.shield.ShieldException;
import dev.cleave.shield.internal.format.Feed;
import dev.cleave.shield.internal.format.Gcm;
import dev.cleave.shield.internal.format.Share;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Opens one partition's {@link Pairs}, and checks that it is given exactly what one attempt at each
 * task sent there, with each key in one group. It keeps a bit for each record.
 */
public final class ShuffleReader implements Groups, Input {
  private final ShuffleKeys keys;
  private final Feed feed;
  private final Map<ByteBuffer, Attempt> attempts = new HashMap<>();
  private final Share share;
  private String types = "";
  private long missing;
  private PacketReader block = new PacketReader(Gcm.NOTHING);
  private boolean failed;

  /** The record that comes next. Its key is empty at the end. */
  private byte[] key = Gcm.NOTHING;

  private byte[] value = Gcm.NOTHING;

  /** The current group's, and its first run if that has been opened and not handed out. */
  private byte[] group = Gcm.NOTHING;

  private byte @Nullable [] held;

  /** Reads the receipts. */
  public ShuffleReader(Job job, int step, Feed feed) throws IOException {
    keys = new ShuffleKeys(job, step);
    this.feed = feed;
    List<Share> shares = new ArrayList<>();
    Share own = null;
    for (advance(); key.length == Integer.BYTES; advance()) {
      Gcm cipher = keys.of(attemptId());
      // It has the task's share, a count that the host can make itself, and two classes' names.
      PacketReader receipt = new PacketReader(Enclave.declassify(open(cipher, Pairs.RECEIPT)));
      shares.add(Share.read(receipt));
      int partition = Pairs.partitionOf(key);
      Share named = new Share(partition, partition + 1L, receipt.number());
      if (own != null && (own.from() != named.from() || own.total() != named.total())) {
        throw refusal("mixes partitions");
      }
      own = named;
      missing += receipt.number();
      noteTypes(receipt.text());
      attempts.put(ByteBuffer.wrap(attemptId()), new Attempt(cipher));
    }
    Share.requireWhole(shares, "The shuffle");
    share = requireNonNull(own);
  }

  private void noteTypes(String sent) {
    if (!sent.isEmpty() && !types.isEmpty() && !sent.equals(types)) {
      throw refusal("has keys or values of different classes from different tasks");
    }
    types = sent.isEmpty() ? types : sent;
  }

  /** What the writers said of their keys and values. It is empty if none wrote any. */
  public String types() {
    return types;
  }

  @Override
  public byte @Nullable [] nextKey() throws IOException {
    while (nextRun() != null) {
      // Each record counts, whether or not the function wants it.
    }
    if (key.length == 0) {
      return null;
    }
    failed = true;
    if (Arrays.compareUnsigned(key, group) < 0) {
      // Otherwise one key could be reduced in two groups.
      throw refusal("is out of order");
    }
    group = key;
    byte[] plain = take();
    held = valuesOf(plain);
    return Arrays.copyOfRange(plain, Integer.BYTES, startOfValues(plain));
  }

  @Override
  public byte @Nullable [] nextRun() throws IOException {
    if (failed) {
      throw refusal("has failed before");
    }
    byte[] run = held;
    held = null;
    return run != null || key.length == 0 || !Arrays.equals(key, group) ? run : valuesOf(take());
  }

  private static int startOfValues(byte[] plain) {
    return Integer.BYTES + ByteBuffer.wrap(plain).getInt();
  }

  private static byte[] valuesOf(byte[] plain) {
    return Arrays.copyOfRange(plain, startOfValues(plain), plain.length);
  }

  private byte[] take() throws IOException {
    failed = true;
    Attempt attempt = attempts.get(ByteBuffer.wrap(attemptId()));
    long number = ByteBuffer.wrap(value).getLong(Pairs.ATTEMPT_BYTES);
    if (attempt == null || number < 0 || Pairs.partitionOf(key) != share.from()) {
      throw refusal("has a record of another attempt, job or partition");
    }
    byte[] plain = open(attempt.cipher, number);
    int bit = Math.toIntExact(number);
    if (attempt.seen.get(bit)) {
      throw refusal("repeats a record");
    }
    attempt.seen.set(bit);
    missing--;
    advance();
    failed = false;
    return plain;
  }

  private byte[] attemptId() {
    return Arrays.copyOf(value, Pairs.ATTEMPT_BYTES);
  }

  private byte[] open(Gcm cipher, long number) {
    int length = value.length - Pairs.PREFIX_BYTES;
    byte[] plain = new byte[length - Gcm.TAG_BYTES];
    if (!cipher.open(
        number, Pairs.partitionOf(key), key, value, Pairs.PREFIX_BYTES, length, plain, 0)) {
      throw refusal("has a record that was changed, moved to another key, or is of another job");
    }
    return plain;
  }

  private void advance() throws IOException {
    if (block.remaining() == 0) {
      block = new PacketReader(feed.next());
    }
    if (block.remaining() == 0) {
      key = Gcm.NOTHING;
      return;
    }
    key = block.bytes();
    value = block.bytes();
    if (key.length < Integer.BYTES || value.length < Pairs.PREFIX_BYTES + Gcm.TAG_BYTES) {
      throw refusal("has a record that is cut short");
    }
  }

  @Override
  public Share share() {
    return share;
  }

  @Override
  public void requireWhole() throws IOException {
    while (nextKey() != null) {
      // The function has stopped early.
    }
    if (missing != 0) {
      throw refusal("lacks " + missing + (missing == 1 ? " record" : " records"));
    }
  }

  private static ShieldException refusal(String why) {
    return new ShieldException("The shuffle " + why + ".");
  }

  private static final class Attempt {
    final Gcm cipher;
    final BitSet seen = new BitSet();

    Attempt(Gcm cipher) {
      this.cipher = cipher;
    }
  }
}

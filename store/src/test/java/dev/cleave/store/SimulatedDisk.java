package dev.cleave.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cleave.store.internal.disk.Medium;
import java.io.EOFException;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Random;

/**
 * A disk with a cache. A crash keeps any of the 8-byte words that were written since the last
 * flush, in any order, and a flush that fails forgets what it should have written, as Linux does.
 */
final class SimulatedDisk implements Medium {
  @SuppressWarnings("ArrayRecordComponent")
  private record Write(int at, byte[] bytes) {}

  /** Runs before each write, growth and flush, and may fail it. */
  interface Watcher {
    void step() throws IOException;
  }

  Watcher before = () -> {};
  Runnable after = () -> {};
  long capacity = Long.MAX_VALUE;
  long written;
  final BitSet pagesRead = new BitSet();

  private byte[] cached;
  private byte[] durable;
  private final List<Write> pending = new ArrayList<>();

  SimulatedDisk(byte[] contents) {
    cached = contents.clone();
    durable = contents.clone();
  }

  /** What a killed process leaves. */
  byte[] contents() {
    return cached.clone();
  }

  /** What a loss of power may leave. */
  byte[] crash(Random random) {
    int extra = cached.length - durable.length;
    byte[] left =
        Arrays.copyOf(
            durable, durable.length + (random.nextBoolean() ? extra : random.nextInt(extra + 1)));
    List<Write> writes = new ArrayList<>(pending);
    if (random.nextBoolean()) {
      Collections.shuffle(writes, random);
    }
    for (Write write : writes) {
      int fate = random.nextInt(5);
      int unit = fate == 3 ? 512 : 8;
      for (int from = 0; from < write.bytes.length && fate > 0; from += unit) {
        int count =
            Math.min(Math.min(unit, write.bytes.length - from), left.length - write.at - from);
        if (count > 0 && (fate < 3 || random.nextBoolean())) {
          System.arraycopy(write.bytes, from, left, write.at + from, count);
        }
      }
    }
    return left;
  }

  @Override
  public String place() {
    return "simulated";
  }

  @Override
  public long length() {
    return (long) cached.length / PAGE * PAGE;
  }

  @Override
  public void grow(long bytes) throws IOException {
    before.step();
    long wanted = length() + bytes;
    cached = Arrays.copyOf(cached, (int) Math.max(cached.length, Math.min(wanted, capacity)));
    after.run();
    if (wanted > capacity) {
      throw new IOException("No space left on device");
    }
  }

  @Override
  public void read(long at, byte[] into, int length) throws IOException {
    if (at + length > cached.length) {
      throw new EOFException();
    }
    pagesRead.set((int) (at / PAGE), (int) ((at + length - 1) / PAGE) + 1);
    System.arraycopy(cached, (int) at, into, 0, length);
  }

  @Override
  public void write(long at, byte[] bytes, int from, int length) throws IOException {
    assertThat(at % 8 + length % 8).isZero();
    try {
      before.step();
    } catch (IOException e) {
      take(at, Arrays.copyOfRange(bytes, from, from + length / 16 * 8));
      throw e;
    }
    take(at, Arrays.copyOfRange(bytes, from, from + length));
    after.run();
  }

  private void take(long at, byte[] bytes) {
    written += bytes.length;
    pending.add(new Write((int) at, bytes));
    System.arraycopy(bytes, 0, cached, (int) at, bytes.length);
  }

  @Override
  public void flush() throws IOException {
    try {
      before.step();
    } catch (IOException e) {
      durable = crash(new Random(written));
      pending.clear();
      throw e;
    }
    durable = Arrays.copyOf(durable, cached.length);
    pending.forEach(
        write -> System.arraycopy(write.bytes, 0, durable, write.at, write.bytes.length));
    pending.clear();
    after.run();
  }

  @Override
  public void close() {}
}

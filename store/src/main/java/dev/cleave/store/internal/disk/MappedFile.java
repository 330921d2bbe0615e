package dev.cleave.store.internal.disk;

import java.io.EOFException;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.util.Arrays;
import java.util.BitSet;
import jdk.nio.mapmode.ExtendedMapMode;

/**
 * A file that is read through a mapping. Where the file is memory, it is written that way too. On a
 * disk each flush would protect the pages again, and a system call costs less than their faults.
 */
@SuppressWarnings("UnsynchronizedOverridesSynchronized") // A mapping has no position to guard.
final class MappedFile extends PlainFile {
  private static final int WINDOW = 1 << 30;

  /** The mapping is synchronous, so forcing a range writes back its cache lines and no more. */
  private boolean persistent;

  private final boolean memory;
  private final BitSet unflushed = new BitSet();
  private volatile MappedByteBuffer[] windows = {};
  private volatile long mapped;

  MappedFile(LockedFile locked) throws IOException {
    super(locked);
    try {
      persistent = true;
      Uninterrupted.run(this::remap);
    } catch (IOException notPersistentMemory) {
      persistent = false;
      Uninterrupted.run(this::remap);
    }
    memory = persistent || locked.path().startsWith("/dev/shm");
  }

  private void remap() throws IOException {
    long length = super.length();
    MappedByteBuffer[] next = Arrays.copyOf(windows, (int) ((length + WINDOW - 1) / WINDOW));
    for (long at = mapped / WINDOW * WINDOW; at < length; at += WINDOW) {
      next[(int) (at / WINDOW)] =
          file.getChannel()
              .map(
                  persistent ? ExtendedMapMode.READ_WRITE_SYNC : FileChannel.MapMode.READ_WRITE,
                  at,
                  Math.min(WINDOW, length - at));
      unflushed.set((int) (at / WINDOW));
    }
    windows = next;
    mapped = length;
  }

  @Override
  public long length() {
    return mapped;
  }

  @Override
  public void grow(long bytes) throws IOException {
    try {
      super.grow(bytes);
    } finally {
      if (super.length() > mapped) {
        Uninterrupted.run(this::remap);
      }
      if (persistent) {
        file.getFD().sync();
      }
    }
  }

  @Override
  public void read(long at, byte[] into, int count) throws IOException {
    copy(at, into, 0, count, false);
  }

  @Override
  public void write(long at, byte[] bytes, int from, int count) throws IOException {
    if (memory) {
      copy(at, bytes, from, count, true);
    } else {
      super.write(at, bytes, from, count);
    }
    unflushed.set((int) (at / WINDOW), (int) ((at + count - 1) / WINDOW) + 1);
  }

  private void copy(long at, byte[] bytes, int from, int count, boolean out) throws IOException {
    if (at + count > mapped) {
      throw new EOFException();
    }
    for (int done = 0; done < count; ) {
      MappedByteBuffer window = windows[(int) ((at + done) / WINDOW)];
      int index = (int) ((at + done) % WINDOW);
      int part = Math.min(count - done, WINDOW - index);
      if (!out) {
        window.get(index, bytes, from + done, part);
      } else if (part == Long.BYTES) {
        // In one store, so that no crash splits it.
        window.putLong(index, ByteBuffer.wrap(bytes).getLong(from + done));
      } else {
        window.put(index, bytes, from + done, part);
      }
      if (out && persistent) {
        window.force(index, part);
      }
      done += part;
    }
  }

  @Override
  public void flush() throws IOException {
    try {
      for (int i = unflushed.nextSetBit(0);
          i >= 0 && !persistent;
          i = unflushed.nextSetBit(i + 1)) {
        windows[i].force();
      }
    } catch (UncheckedIOException e) {
      throw new IOException(e.getCause());
    }
    unflushed.clear();
    requireWhole();
  }
}

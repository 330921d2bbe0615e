package dev.cleave.boundary.channel;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Memory that the peer may rewrite at any moment. It hands out copies only, in aligned words, so
 * nothing can be checked in place and then change.
 */
final class Region {
  private static final VarHandle WORD =
      MethodHandles.byteBufferViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle ARRAY_WORD =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  /** Up to here a loop beats the set-up of a bulk copy. */
  private static final int SMALL_BYTES = 64;

  /**
   * A bulk copy picks its own widths, and may begin or end with unaligned vectors or move bytes. An
   * ordered access is one aligned word, which the compiler neither merges nor splits.
   */
  private static final boolean WORD_BY_WORD = Boolean.getBoolean(Channel.WORD_BY_WORD_PROPERTY);

  private final ByteBuffer memory;

  Region(ByteBuffer memory) {
    if (!memory.isDirect() || memory.capacity() != Layout.REGION_BYTES) {
      throw new IllegalArgumentException(
          "the region must be " + Layout.REGION_BYTES + " direct bytes, not " + memory);
    }
    this.memory = memory;
  }

  long load(int offset) {
    return (long) WORD.getAcquire(memory, offset);
  }

  void store(int offset, long value) {
    WORD.setRelease(memory, offset, value);
  }

  boolean swap(int offset, long expected, long value) {
    return WORD.compareAndSet(memory, offset, expected, value);
  }

  void copyIn(int offset, byte[] target, int at, int count) {
    int whole = count & ~7;
    if (WORD_BY_WORD) {
      for (int i = 0; i < whole; i += 8) {
        ARRAY_WORD.set(target, at + i, load(offset + i));
      }
    } else if (whole > SMALL_BYTES) {
      memory.get(offset, target, at, whole);
    } else {
      for (int i = 0; i < whole; i += 8) {
        ARRAY_WORD.set(target, at + i, (long) WORD.get(memory, offset + i));
      }
    }
    long last = whole < count ? load(offset + whole) : 0;
    for (int i = whole; i < count; i++, last >>>= 8) {
      target[at + i] = (byte) last;
    }
  }

  void copyOut(byte[] source, int at, int offset, int count) {
    int whole = count & ~7;
    if (WORD_BY_WORD) {
      for (int i = 0; i < whole; i += 8) {
        store(offset + i, (long) ARRAY_WORD.get(source, at + i));
      }
    } else if (whole > SMALL_BYTES) {
      memory.put(offset, source, at, whole);
    } else {
      for (int i = 0; i < whole; i += 8) {
        WORD.set(memory, offset + i, (long) ARRAY_WORD.get(source, at + i));
      }
    }
    if (whole < count) {
      long last = 0;
      for (int i = count - 1; i >= whole; i--) {
        last = last << 8 | (source[at + i] & 0xff);
      }
      store(offset + whole, last);
    }
  }
}

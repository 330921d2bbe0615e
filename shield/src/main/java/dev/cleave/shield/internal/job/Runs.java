package dev.cleave.shield.internal.job;

import java.util.ArrayDeque;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Iterator;
import java.util.Map;
import java.util.Queue;
import org.jspecify.annotations.Nullable;

/** Encoded values in memory, by their encoded keys. */
public final class Runs {
  private static final int MOST_BYTES = 16 << 20;
  private static final int BYTES_OF_A_GROUP = 192;

  /** A run ends after the value that takes it this far, so a common key makes no large record. */
  private static final int RUN_BYTES = 1 << 16;

  private final Map<Key, Group> groups = new HashMap<>();
  private long bytes;

  /** The key is the start of the array, and its value follows up to {@code end}. */
  public void add(byte[] pair, int keyLength, int end) {
    Group group = groups.get(new Key(pair, keyLength));
    if (group == null) {
      group = new Group();
      groups.put(new Key(Arrays.copyOf(pair, keyLength), keyLength), group);
      bytes += BYTES_OF_A_GROUP + keyLength;
    }
    group.add(pair, keyLength, end - keyLength);
    bytes += end - keyLength;
  }

  public boolean isFull() {
    return bytes >= MOST_BYTES;
  }

  /** It empties this as it goes. */
  public Groups groups() {
    Iterator<Map.Entry<Key, Group>> all = groups.entrySet().iterator();
    return new Groups() {
      private Group current = new Group();

      @Override
      public byte @Nullable [] nextKey() {
        if (!all.hasNext()) {
          return null;
        }
        Map.Entry<Key, Group> next = all.next();
        byte[] key = next.getKey().bytes;
        current = next.getValue();
        all.remove();
        return key;
      }

      @Override
      public byte @Nullable [] nextRun() {
        return current.take();
      }
    };
  }

  private static final class Group {
    private @Nullable Queue<byte[]> ended;
    private byte[] open = {};
    private int length;

    void add(byte[] source, int from, int count) {
      if (length + count > open.length) {
        open = Arrays.copyOf(open, Math.max(length + count, 2 * open.length));
      }
      System.arraycopy(source, from, open, length, count);
      length += count;
      if (length >= RUN_BYTES) {
        ended = ended == null ? new ArrayDeque<>() : ended;
        ended.add(cut());
      }
    }

    private byte[] cut() {
      byte[] run = Arrays.copyOf(open, length);
      length = 0;
      return run;
    }

    byte @Nullable [] take() {
      return ended != null && !ended.isEmpty() ? ended.remove() : length > 0 ? cut() : null;
    }
  }

  /** Comparable, so that keys with one hash still take logarithmic time. */
  private static final class Key implements Comparable<Key> {
    final byte[] bytes;
    private final int length;

    Key(byte[] bytes, int length) {
      this.bytes = bytes;
      this.length = length;
    }

    @Override
    public int hashCode() {
      int hash = 0;
      for (int i = 0; i < length; i++) {
        hash = 31 * hash + bytes[i];
      }
      return hash;
    }

    @Override
    public boolean equals(@Nullable Object other) {
      return other instanceof Key key && Arrays.equals(bytes, 0, length, key.bytes, 0, key.length);
    }

    @Override
    public int compareTo(Key other) {
      return Arrays.compare(bytes, 0, length, other.bytes, 0, other.length);
    }
  }
}

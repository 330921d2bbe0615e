package dev.cleave.store.internal.tree;

import dev.cleave.store.internal.block.Ref;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An immutable node, held as the very bytes that are encrypted: a byte that is 1 for a leaf, and
 * then entries in order. An entry is two lengths of 2 bytes, a key and a value. In a branch the key
 * is a child's least, and the value is its count of entries and its {@link Ref}.
 */
public final class Node {
  static final int CHILD_BYTES = Long.BYTES + Ref.BYTES;
  static final Node NO_ENTRIES = parse(new byte[] {1});
  static final Node NO_CHILDREN = parse(new byte[] {0});

  private static final int LENGTHS = 4;

  final byte[] bytes;

  /** Where each entry starts, and then the end. */
  private final int[] starts;

  /** In a branch, the children that are not written yet. */
  private final @Nullable Node[] unwritten;

  /** How many bytes all keys share at their start, where there are {@link #heads}. */
  private final int shared;

  /**
   * In a node that is kept for reading, the next 8 bytes of each key. Searching those touches a few
   * cache lines, and not one for each key that it compares.
   */
  private final long @Nullable [] heads;

  /** In such a node, its block's tag, which tells it from any other that has had its page. */
  private final long tagHigh;

  private final long tagLow;

  private Node(Node plain, Ref block) {
    tagHigh = block.tagHigh();
    tagLow = block.tagLow();
    bytes = plain.bytes;
    starts = plain.starts;
    unwritten = plain.unwritten;
    shared = Math.max(0, Arrays.mismatch(key(0), key(count() - 1)));
    heads = new long[count()];
    for (int i = 0; i < heads.length; i++) {
      heads[i] = head(bytes, starts[i] + LENGTHS + shared, valueAt(i));
    }
  }

  /** Padded with zeros, and so that they sort as signed numbers. */
  private static long head(byte[] key, int from, int to) {
    long head = 0;
    for (int i = 0; i < Math.min(Long.BYTES, to - from); i++) {
      head |= (key[from + i] & 0xffL) << (56 - 8 * i);
    }
    return head ^ Long.MIN_VALUE;
  }

  /** The same node, which has entries, made quicker to search. */
  Node keptAs(Ref block) {
    return new Node(this, block);
  }

  boolean hasTag(long high, long low) {
    return tagHigh == high && tagLow == low;
  }

  private Node(byte[] bytes, int[] starts, @Nullable Node[] unwritten) {
    tagHigh = 0;
    tagLow = 0;
    shared = 0;
    heads = null;
    this.bytes = bytes;
    this.starts = starts;
    this.unwritten = unwritten;
  }

  static Node parse(byte[] bytes) {
    int count = 0;
    for (int at = 1; at < bytes.length; at = after(bytes, at)) {
      count++;
    }
    int[] starts = new int[count + 1];
    starts[0] = 1;
    for (int i = 0; i < count; i++) {
      starts[i + 1] = after(bytes, starts[i]);
    }
    return new Node(bytes, starts, new Node[bytes[0] == 1 ? 0 : count]);
  }

  private static int after(byte[] bytes, int at) {
    return at + LENGTHS + length(bytes, at) + length(bytes, at + 2);
  }

  private static int length(byte[] bytes, int at) {
    return (bytes[at] & 0xff) << 8 | (bytes[at + 1] & 0xff);
  }

  private static Node single(boolean leaf, byte[] key, byte[] value, @Nullable Node... unwritten) {
    ByteBuffer out = ByteBuffer.allocate(1 + LENGTHS + key.length + value.length);
    out.put((byte) (leaf ? 1 : 0)).putChar((char) key.length).putChar((char) value.length);
    return new Node(out.put(key).put(value).array(), new int[] {1, out.capacity()}, unwritten);
  }

  static Node leaf(byte[] key, byte[] value) {
    return single(true, key, value);
  }

  /** A branch with one child, which is not written yet. */
  static Node above(Node child) {
    byte[] value = ByteBuffer.allocate(CHILD_BYTES).putLong(child.total()).array();
    return single(false, child.key(0), value, child);
  }

  /** A branch with one child that is written, as {@link #value} gave it. */
  static Node above(byte[] value) {
    return single(false, new byte[0], value, (Node) null);
  }

  boolean isLeaf() {
    return bytes[0] == 1;
  }

  int count() {
    return starts.length - 1;
  }

  byte[] key(int index) {
    return Arrays.copyOfRange(bytes, starts[index] + LENGTHS, valueAt(index));
  }

  int valueAt(int index) {
    return starts[index] + LENGTHS + length(bytes, starts[index]);
  }

  int endOf(int index) {
    return starts[index + 1];
  }

  byte[] value(int index) {
    return Arrays.copyOfRange(bytes, valueAt(index), endOf(index));
  }

  /** Where a child's reference starts. */
  int refAt(int index) {
    return starts[index + 1] - Ref.BYTES;
  }

  @Nullable Node unwritten(int index) {
    return heads != null ? null : unwritten[index];
  }

  /** The entries in the leaves below the first so many children. */
  long totalBefore(int index) {
    if (isLeaf()) {
      return index;
    }
    ByteBuffer in = ByteBuffer.wrap(bytes);
    long total = 0;
    for (int i = 0; i < index; i++) {
      total += in.getLong(starts[i + 1] - CHILD_BYTES);
    }
    return total;
  }

  long total() {
    return totalBefore(count());
  }

  /** The index of a key, or the complement of where it would go. */
  int search(byte[] key) {
    int low = 0;
    int high = count() - 1;
    int first = 1 + LENGTHS;
    if (heads != null
        && shared <= key.length
        && Arrays.equals(bytes, first, first + shared, key, 0, shared)) {
      long head = head(key, shared, key.length);
      for (int span = heads.length; span > 1; span -= span / 2) {
        low += heads[low + span / 2 - 1] < head ? span / 2 : 0;
      }
      low += heads[low] < head ? 1 : 0;
      // Only the keys with that very head are left.
      for (high = low - 1; high + 1 < heads.length && heads[high + 1] == head; ) {
        high++;
      }
    }
    while (low <= high) {
      int middle = (low + high) >>> 1;
      int order =
          Arrays.compareUnsigned(
              bytes, starts[middle] + LENGTHS, valueAt(middle), key, 0, key.length);
      if (order == 0) {
        return middle;
      } else if (order < 0) {
        low = middle + 1;
      } else {
        high = middle - 1;
      }
    }
    return ~low;
  }

  int childFor(byte[] key) {
    int found = count() == 1 ? 0 : search(key);
    return found >= 0 ? found : Math.max(0, ~found - 1);
  }

  /** The first entry that starts in the second half, but never the first of all. */
  int middle() {
    int found = Arrays.binarySearch(starts, bytes.length / 2);
    return Math.max(1, Math.min(count() - 1, found >= 0 ? found : ~found));
  }

  Node empty() {
    return isLeaf() ? NO_ENTRIES : NO_CHILDREN;
  }

  /** This node with the entries of another in place of some of its own. */
  Node replace(int from, int to, Node others) {
    int head = starts[from];
    int added = others.bytes.length - 1;
    int shift = head + added - starts[to];
    byte[] joined = Arrays.copyOf(bytes, bytes.length + shift);
    System.arraycopy(others.bytes, 1, joined, head, added);
    System.arraycopy(bytes, starts[to], joined, head + added, bytes.length - starts[to]);

    int tail = from + others.count();
    int[] moved = Arrays.copyOf(starts, tail + starts.length - to);
    for (int i = from; i < tail; i++) {
      moved[i] = others.starts[i - from] + head - 1;
    }
    for (int i = tail; i < moved.length; i++) {
      moved[i] = starts[i - tail + to] + shift;
    }
    if (isLeaf()) {
      return new Node(joined, moved, unwritten);
    }
    @Nullable Node[] children = Arrays.copyOf(unwritten, moved.length - 1);
    System.arraycopy(others.unwritten, 0, children, from, others.count());
    System.arraycopy(unwritten, to, children, tail, count() - to);
    return new Node(joined, moved, children);
  }

  Node followedBy(Node others) {
    return replace(count(), count(), others);
  }

  /** The same entries, in bytes whose references all lead to written blocks. */
  Node written(byte[] patched) {
    return new Node(patched, starts, new Node[unwritten.length]);
  }
}

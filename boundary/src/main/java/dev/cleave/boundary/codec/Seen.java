package dev.cleave.boundary.codec;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The objects of one message by number, so that a second mention can point to the first.
 *
 * <p>Giving a fresh object its identity hash costs more than encoding it. So the index tries an
 * immutable object's {@link Codec#contentHash} first, and its identity only if a twin has that
 * hash.
 */
final class Seen {
  private static final int INITIAL = 8;

  /** Larger arrays are made anew for each message: storing into an old one slows the collector. */
  private static final int RETAINED = 64;

  private static final int LARGEST_GUESS = 1 << 14;

  /** Up to here, comparing is cheaper than hashing. */
  private static final int SCANNED = 16;

  private @Nullable Object[] objects = new Object[INITIAL];
  private @Nullable Cell[] cells = new Cell[INITIAL];
  private int size;

  /** The capacity that the last large message needed. */
  private int guess;

  /** Open addressing: each slot is (hash &lt;&lt; 32) | (number + 1), or 0. */
  private long[] index = {};

  /** How much of the index is in use. The rest is zero. */
  private int slots;

  private int indexed;

  /** What the last {@link #slot} ended with, so that adding the object need not search again. */
  private int lastHash;

  private int missedSlot = -1;

  private final boolean byContent;

  /** Only a sender has the codecs that hash by content. */
  Seen(boolean byContent) {
    this.byContent = byContent;
  }

  int size() {
    return size;
  }

  Object object(int number) {
    return requireNonNull(objects[number]);
  }

  Cell cell(int number) {
    return requireNonNull(cells[number]);
  }

  int capacity() {
    return objects.length;
  }

  void add(Object value, Cell cell) {
    replace(reserve(cell), value);
  }

  /** Takes the next number, for an object that {@link #replace} will give. */
  int reserve(Cell cell) {
    if (size == objects.length) {
      int capacity = size < RETAINED ? 2 * size : Math.max(2 * size, guess);
      cells = cells.length < capacity ? Arrays.copyOf(cells, capacity) : cells;
      objects = Arrays.copyOf(objects, capacity);
    }
    // Messages are much alike, and a store that is left out costs the collector nothing.
    if (!cell.equals(cells[size])) {
      cells[size] = cell;
    }
    return size++;
  }

  /** Adds the object that the last {@link #find} was asked for. */
  void addSought(Object value, Cell cell) {
    add(value, cell);
    if (missedSlot >= 0) {
      index[missedSlot] = (long) lastHash << 32 | size;
      indexed = size;
    }
  }

  /** Only for an object added since the last {@link #find}. */
  void replace(int number, Object value) {
    objects[number] = value;
  }

  void addAll(Seen other) {
    for (int i = 0; i < other.size; i++) {
      add(other.object(i), other.cell(i));
    }
  }

  /** The latest number of an object, or -1. A {@code contentHash} of 0 stands for none. */
  @SuppressWarnings("ReferenceEquality")
  int find(Object value, int contentHash) {
    missedSlot = -1;
    if (size <= SCANNED) {
      int number = size - 1;
      while (number >= 0 && objects[number] != value) {
        number--;
      }
      return number;
    }
    if (indexed < size || slots < 2 * objects.length) {
      catchUp();
    }
    missedSlot = slot(value, contentHash);
    return (int) index[missedSlot] - 1;
  }

  private void catchUp() {
    if (slots < 2 * objects.length) {
      forgetIndex();
      slots = 2 * objects.length;
      if (index.length < slots) {
        index = new long[slots];
      }
    }
    for (; indexed < size; indexed++) {
      int slot =
          slot(
              object(indexed),
              byContent ? cell(indexed).type.codec().contentHash(object(indexed)) : 0);
      index[slot] = (long) lastHash << 32 | (indexed + 1);
    }
  }

  @SuppressWarnings("ReferenceEquality")
  private int slot(Object value, int contentHash) {
    int hash = contentHash != 0 ? contentHash : System.identityHashCode(value);
    int mask = slots - 1;
    int slot = (hash * 0x9e3779b9) >>> Integer.numberOfLeadingZeros(mask);
    for (long entry; (entry = index[slot]) != 0; slot = (slot + 1) & mask) {
      if ((int) (entry >> 32) == hash) {
        if (objects[(int) entry - 1] == value) {
          break;
        } else if (contentHash != 0) {
          return slot(value, 0);
        }
      }
    }
    lastHash = hash;
    return slot;
  }

  void clear() {
    if (objects.length > RETAINED) {
      guess = Math.min(LARGEST_GUESS, Integer.highestOneBit(Math.max(1, size - 1)) << 1);
      objects = new Object[INITIAL];
      cells = cells.length > LARGEST_GUESS ? new Cell[INITIAL] : cells;
    } else {
      for (int i = 0; i < size; i++) {
        objects[i] = null;
      }
    }
    if (slots > 0) {
      forgetIndex();
    }
    size = 0;
  }

  private void forgetIndex() {
    if (index.length > 2 * LARGEST_GUESS) {
      index = new long[0];
    } else {
      Arrays.fill(index, 0, slots, 0);
    }
    slots = 0;
    indexed = 0;
  }
}

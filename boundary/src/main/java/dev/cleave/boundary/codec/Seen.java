package dev.cleave.boundary.codec;

import static java.util.Objects.requireNonNull;

import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The objects of one message by number, so that a second mention can point to the first. */
final class Seen {
  private static final int INITIAL = 16;
  private static final int RETAINED = 1 << 13;

  /** Up to here, comparing is cheaper than giving each object an identity hash. */
  private static final int SCANNED = 16;

  private @Nullable Object[] objects = new Object[INITIAL];
  private @Nullable Cell[] cells = new Cell[INITIAL];
  private int size;

  /** Open addressing: each slot is an object's number plus one, or 0. */
  private int[] index = {};

  private int indexed;

  int size() {
    return size;
  }

  Object object(int number) {
    return requireNonNull(objects[number]);
  }

  Cell cell(int number) {
    return requireNonNull(cells[number]);
  }

  void add(Object value, Cell cell) {
    if (size == objects.length) {
      cells = Arrays.copyOf(cells, 2 * size);
      objects = Arrays.copyOf(objects, 2 * size);
    }
    objects[size] = value;
    cells[size++] = cell;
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

  /** The latest number of an object, or -1. */
  @SuppressWarnings("ReferenceEquality")
  int find(Object value) {
    if (size <= SCANNED) {
      int number = size - 1;
      while (number >= 0 && objects[number] != value) {
        number--;
      }
      return number;
    }
    if (index.length < 2 * objects.length) {
      index = new int[2 * objects.length];
      indexed = 0;
    }
    for (; indexed < size; indexed++) {
      index[slot(object(indexed))] = indexed + 1;
    }
    return index[slot(value)] - 1;
  }

  @SuppressWarnings("ReferenceEquality")
  private int slot(Object value) {
    int mask = index.length - 1;
    int slot = System.identityHashCode(value) & mask;
    while (index[slot] != 0 && objects[index[slot] - 1] != value) {
      slot = (slot + 1) & mask;
    }
    return slot;
  }

  void clear() {
    if (size == 0) {
      return;
    }
    Arrays.fill(objects, 0, size, null);
    if (indexed > 0) {
      Arrays.fill(index, 0);
    }
    size = 0;
    indexed = 0;
    if (objects.length > RETAINED) {
      index = new int[0];
      objects = new Object[INITIAL];
      cells = new Cell[INITIAL];
    }
  }
}

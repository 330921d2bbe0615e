package dev.cleave.boundary.types;

import dev.cleave.boundary.Message;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/**
 * Keeps the iteration order of a {@code HashMap} or {@code HashSet}. That order depends on the size
 * of its table, which no method reveals, so the sender infers it from the order itself.
 */
final class HashOrder {
  private static final int DEFAULT_CAPACITY = 16;

  private HashOrder() {}

  /** The table size that explains the order of every {@code stride}-th part, the keys. */
  static int capacity(@Nullable Object[] parts, int stride) {
    int size = parts.length / stride;
    int smallest = 1;
    while (smallest * 3L / 4 < size) {
      smallest *= 2;
    }
    int usual = Math.max(DEFAULT_CAPACITY, smallest);
    int[] hashes = new int[size];
    for (int i = 0; i < size; i++) {
      int hash = Objects.hashCode(parts[i * stride]);
      hashes[i] = hash ^ (hash >>> 16);
    }
    if (explains(hashes, usual)) {
      return usual;
    }
    for (int capacity = smallest; capacity <= largest(size); capacity *= 2) {
      if (explains(hashes, capacity)) {
        return capacity;
      }
    }
    return usual;
  }

  /** Bounds what a few hostile bytes can make the receiver allocate. */
  static int readCapacity(Message in, int size) {
    return Math.max(1, Math.min(in.readInt(), largest(size)));
  }

  private static int largest(int size) {
    return size < 2 ? DEFAULT_CAPACITY : (int) Math.min(1 << 29, Math.max(4096, 16L * size));
  }

  private static boolean explains(int[] hashes, int capacity) {
    for (int i = 1; i < hashes.length; i++) {
      if ((hashes[i - 1] & (capacity - 1)) > (hashes[i] & (capacity - 1))) {
        return false;
      }
    }
    return true;
  }
}

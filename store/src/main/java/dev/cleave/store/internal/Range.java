package dev.cleave.store.internal;

import dev.cleave.store.internal.tree.Item;
import dev.cleave.store.internal.tree.Snapshot;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** The keys from {@code low} up to and without {@code high}, in one direction. */
@SuppressWarnings("ArrayRecordComponent") // Never compared or printed.
public record Range(byte[] low, byte[] high, boolean descending) {
  public boolean contains(byte[] key) {
    return Arrays.compareUnsigned(key, low) >= 0 && Arrays.compareUnsigned(key, high) < 0;
  }

  public Range reversed() {
    return new Range(low, high, !descending);
  }

  /** What is left of this range from a key on, in its direction. */
  public Range from(byte[] key, boolean inclusive) {
    byte[] bound = inclusive == descending ? Area.after(key) : key;
    if (descending) {
      return Arrays.compareUnsigned(bound, high) < 0 ? new Range(low, bound, true) : this;
    }
    return Arrays.compareUnsigned(bound, low) > 0 ? new Range(bound, high, false) : this;
  }

  public Range upTo(byte[] key, boolean inclusive) {
    return reversed().from(key, inclusive).reversed();
  }

  public @Nullable Item first(Snapshot tree) {
    Item item = descending ? tree.lower(high) : tree.ceiling(low);
    return item != null && contains(item.key()) ? item : null;
  }

  public long size(Snapshot tree) {
    return Math.max(0, tree.rank(high) - tree.rank(low));
  }
}

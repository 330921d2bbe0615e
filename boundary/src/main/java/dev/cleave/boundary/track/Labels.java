package dev.cleave.boundary.track;

import java.lang.ref.WeakReference;
import org.jspecify.annotations.Nullable;

/**
 * The labels, by their objects' identity. Reading takes no lock: a slot is only ever filled, and a
 * table is replaced by a new one, without the labels of objects that are gone. That happens when it
 * is full and after each collection, or dead labels would fill the heap.
 */
final class Labels {
  private static final int LEAST_SLOTS = 1 << 12;

  private static volatile @Nullable Label[] table = new Label[LEAST_SLOTS];
  private static int used;

  /** The next collection clears it. */
  private static WeakReference<Object> sinceCollection = new WeakReference<>(new Object());

  private Labels() {}

  static @Nullable Label find(@Nullable Object object) {
    if (object == null) {
      return null;
    }
    @Nullable Label[] slots = table;
    int hash = System.identityHashCode(object);
    for (int i = hash; ; i++) {
      Label label = slots[i & (slots.length - 1)];
      if (label == null || (label.hash == hash && label.refersTo(object))) {
        return label;
      }
    }
  }

  static Label of(Object object) {
    Label known = find(object);
    return known != null ? known : add(object);
  }

  private static synchronized Label add(Object object) {
    Label label = find(object);
    if (label == null) {
      if (++used > table.length / 2 || (used > LEAST_SLOTS && sinceCollection.refersTo(null))) {
        rebuild();
      }
      label = new Label(object, System.identityHashCode(object));
      insert(table, label);
    }
    return label;
  }

  private static void rebuild() {
    @Nullable Label[] old = table;
    sinceCollection = new WeakReference<>(new Object());
    used = 1;
    for (Label label : old) {
      used += label != null && !label.refersTo(null) ? 1 : 0;
    }
    @Nullable Label[] slots = new Label[Math.max(LEAST_SLOTS, 8 * Integer.highestOneBit(used))];
    for (Label label : old) {
      if (label != null && !label.refersTo(null)) {
        insert(slots, label);
      }
    }
    table = slots;
  }

  private static void insert(@Nullable Label[] slots, Label label) {
    int i = label.hash;
    while (slots[i & (slots.length - 1)] != null) {
      i++;
    }
    slots[i & (slots.length - 1)] = label;
  }
}

package dev.cleave.boundary.handle;

import dev.cleave.boundary.Refusal;
import java.util.Arrays;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * The objects that the peer holds references to. Safe for any number of threads.
 *
 * <p>A handle is a slot and a serial number that is not reused, so a stale or invented handle names
 * nothing. Each export is counted and the peer returns the count with its release, so a release
 * cannot overtake a reference that is still on its way.
 */
public final class Exports {
  private static final int SLOT_BITS = 24;
  private static final int MAX_SLOTS = 1 << SLOT_BITS;

  private static final class Export {
    final long handle;
    final Object object;
    long count;

    Export(long handle, Object object) {
      this.handle = handle;
      this.object = object;
    }
  }

  private final IdentityHashMap<Object, Export> byObject = new IdentityHashMap<>();
  private volatile @Nullable Export[] slots = new Export[64];
  private int[] free = new int[64];
  private int freeCount;
  private int used;
  private long serial;

  public synchronized long export(Object object) {
    Export export = byObject.get(object);
    if (export == null) {
      int slot = freeCount > 0 ? free[--freeCount] : newSlot();
      export = new Export(++serial << SLOT_BITS | slot, object);
      byObject.put(object, export);
      slots[slot] = export;
    }
    export.count++;
    return export.handle;
  }

  private int newSlot() {
    if (used == MAX_SLOTS) {
      throw new Refusal("the other side may hold " + MAX_SLOTS + " references, and holds them all");
    }
    if (used == slots.length) {
      free = new int[2 * used];
      slots = Arrays.copyOf(slots, 2 * used);
    }
    return used++;
  }

  public Object get(long handle) {
    return find(handle).object;
  }

  public synchronized void release(long handle, long count) {
    Export export = find(handle);
    if (count <= 0 || count > export.count) {
      throw new Refusal("a handle was released more often than it was sent");
    }
    export.count -= count;
    if (export.count == 0) {
      byObject.remove(export.object);
      slots[slot(handle)] = null;
      free[freeCount++] = slot(handle);
    }
  }

  public synchronized int size() {
    return byObject.size();
  }

  private Export find(long handle) {
    @Nullable Export[] table = slots;
    Export export = slot(handle) < table.length ? table[slot(handle)] : null;
    if (export == null || export.handle != handle) {
      throw new Refusal("the handle names no object: it was released, or never issued");
    }
    return export;
  }

  private static int slot(long handle) {
    return (int) handle & (MAX_SLOTS - 1);
  }
}

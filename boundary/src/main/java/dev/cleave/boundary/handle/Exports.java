package dev.cleave.boundary.handle;

import static java.util.Objects.requireNonNull;

import dev.cleave.boundary.Limits;
import dev.cleave.boundary.Refusal;
import java.util.Arrays;
import java.util.IdentityHashMap;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * The objects that the peer holds references to. Safe for any number of threads.
 *
 * <p>A handle is a slot and a serial number that is not reused, so a stale or invented handle names
 * nothing. It also has a kind, so one that was issued for an interface opens that interface alone.
 * Each export is counted and the peer returns the count with its release, so a release cannot
 * overtake a reference that is still on its way.
 */
public final class Exports {
  /** The kind of an object of a trusted or untrusted class, whose own class says what it is. */
  public static final int BY_CLASS = -1;

  /** The kind of an attested channel's connection. */
  public static final int SESSION = -2;

  private static final int SLOT_BITS = Integer.numberOfTrailingZeros(Limits.MAX_HANDLES);

  private static final class Export {
    final long handle;
    final Object object;
    final int kind;
    long count;

    /** The same object under another kind. */
    @Nullable Export next;

    Export(long handle, Object object, int kind, @Nullable Export next) {
      this.handle = handle;
      this.object = object;
      this.kind = kind;
      this.next = next;
    }
  }

  private final int limit;
  private final IdentityHashMap<Object, Export> byObject = new IdentityHashMap<>();
  private volatile @Nullable Export[] slots = new Export[64];
  private int[] free = new int[64];
  private int freeCount;
  private int used;
  private boolean closed;
  private volatile int size;

  /** Whether an object was exported since this was last cleared. */
  public volatile boolean grew;

  /** Starts at random, so that a peer cannot name an object whose handle is still on its way. */
  private long serial = ThreadLocalRandom.current().nextLong(1, 1L << 38);

  public Exports(int limit) {
    this.limit = limit;
  }

  public synchronized long export(Object object, int kind) {
    if (closed) {
      throw new Refusal("the peer has left");
    }
    Export first = byObject.get(object);
    Export export = first;
    while (export != null && export.kind != kind) {
      export = export.next;
    }
    if (export == null) {
      int slot = freeCount > 0 ? free[--freeCount] : newSlot();
      export = new Export(++serial << SLOT_BITS | slot, object, kind, first);
      byObject.put(object, export);
      slots[slot] = export;
      size = used - freeCount;
      grew = true;
    }
    export.count++;
    return export.handle;
  }

  private int newSlot() {
    if (used == limit) {
      throw Limits.exceeded("the references across the wall are", limit, "handles");
    }
    if (used == slots.length) {
      free = new int[2 * used];
      slots = Arrays.copyOf(slots, 2 * used);
    }
    return used++;
  }

  public Object get(long handle, int kind) {
    Export export = find(handle);
    if (export.kind != kind) {
      throw new Refusal("the handle was issued for another type");
    }
    return export.object;
  }

  public synchronized void release(long handle, long count) {
    Export export = find(handle);
    if (count <= 0 || count > export.count) {
      throw new Refusal("a handle was released more often than it was sent");
    }
    export.count -= count;
    if (export.count == 0) {
      unlink(export);
      slots[slot(handle)] = null;
      free[freeCount++] = slot(handle);
      size = used - freeCount;
    }
  }

  private void unlink(Export gone) {
    Export at = requireNonNull(byObject.get(gone.object));
    if (!at.equals(gone)) {
      while (!gone.equals(at.next)) {
        at = requireNonNull(at.next);
      }
      at.next = gone.next;
    } else if (gone.next == null) {
      byObject.remove(gone.object);
    } else {
      byObject.put(gone.object, gone.next);
    }
  }

  /** Lets go of every object, and takes no more. */
  public synchronized void close() {
    closed = true;
    byObject.clear();
    Arrays.fill(slots, null);
    size = 0;
  }

  public int size() {
    return size;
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
    return (int) handle & (Limits.MAX_HANDLES - 1);
  }
}

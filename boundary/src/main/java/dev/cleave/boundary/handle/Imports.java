package dev.cleave.boundary.handle;

import dev.cleave.boundary.Limits;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** This side's proxies for the peer's objects. Safe for any number of threads. */
public final class Imports {
  private static final int RELEASES_PER_BATCH = 1000;

  private static final class Import extends WeakReference<Object> {
    final long handle;
    final int entry;
    long count = 1;

    Import(Object proxy, long handle, int entry, ReferenceQueue<Object> queue) {
      super(proxy, queue);
      this.handle = handle;
      this.entry = entry;
    }
  }

  /** Tells the peer that a handle it sent {@code count} times is no longer held. */
  public record Release(long handle, long count) {}

  private final int limit;
  private final ReferenceQueue<Object> dropped = new ReferenceQueue<>();
  private final Map<Long, Import> current = new HashMap<>();

  /** A weak reference is queued only while it is itself reachable, also once it is superseded. */
  private final Set<Import> watched = new HashSet<>();

  public Imports(int limit) {
    this.limit = limit;
  }

  /** Counts one more arrival of a handle and returns its proxy, or null if it has none. */
  public synchronized @Nullable Object find(long handle) {
    Import known = current.get(handle);
    Object proxy = known == null ? null : known.get();
    if (known != null && proxy != null) {
      known.count++;
    }
    return proxy;
  }

  /** Returns the handle's proxy, which is {@code fresh} unless another thread was quicker. */
  public synchronized Object adopt(long handle, Object fresh, int entry) {
    Object known = find(handle);
    if (known != null) {
      return known;
    }
    bind(handle, fresh, entry);
    return fresh;
  }

  /** Makes {@code proxy} the one for a handle that came in a call of {@code entry}. */
  public synchronized void bind(long handle, Object proxy, int entry) {
    Import announced = current.get(handle);
    if (announced != null && announced.refersTo(proxy)) {
      announced.count++;
      return;
    }
    if (current.size() >= limit) {
      throw Limits.exceeded("the references across the wall are", limit, "handles");
    }
    Import added = new Import(proxy, handle, entry, dropped);
    watched.add(added);
    current.put(handle, added);
  }

  /** Blocks until the collector has found proxies that nothing uses. The list may be empty. */
  public List<Release> awaitDropped() throws InterruptedException {
    Reference<?> next = dropped.remove();
    List<Release> batch = new ArrayList<>();
    do {
      forget((Import) next, batch);
    } while (batch.size() < RELEASES_PER_BATCH && (next = dropped.poll()) != null);
    return batch;
  }

  /** What the last collection found, without waiting for it to be queued. */
  public synchronized List<Release> takeDropped() {
    List<Release> batch = new ArrayList<>();
    for (Import known : new ArrayList<>(watched)) {
      if (known.refersTo(null)) {
        forget(known, batch);
      }
    }
    return batch;
  }

  /** Gives up a proxy that is still reachable. */
  public synchronized List<Release> take(long handle, Object proxy) {
    List<Release> batch = new ArrayList<>();
    Import known = current.get(handle);
    if (known != null && known.refersTo(proxy)) {
      forget(known, batch);
    }
    return batch;
  }

  private synchronized void forget(Import gone, List<Release> batch) {
    if (watched.contains(gone)) {
      batch.add(new Release(gone.handle, gone.count));
      watched.remove(gone);
      current.remove(gone.handle, gone);
    }
  }

  /** How many proxies each entry has brought that are not yet released. */
  public synchronized int[] countByEntry(int entries) {
    int[] counts = new int[entries];
    for (Import known : watched) {
      if (known.entry >= 0 && known.entry < entries) {
        counts[known.entry]++;
      }
    }
    return counts;
  }

  /** Makes another proxy the one for a handle that has arrived. */
  public synchronized void rebind(long handle, Object proxy) {
    Import before = current.get(handle);
    if (before != null) {
      Import after = new Import(proxy, handle, before.entry, dropped);
      after.count = before.count;
      watched.remove(before);
      watched.add(after);
      current.put(handle, after);
    }
  }
}

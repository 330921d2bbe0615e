package dev.cleave.boundary.handle;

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
    long count;

    Import(Object proxy, long handle, ReferenceQueue<Object> queue) {
      super(proxy, queue);
      this.handle = handle;
    }
  }

  /** Tells the peer that a handle it sent {@code count} times is no longer held. */
  public record Release(long handle, long count) {}

  private final ReferenceQueue<Object> dropped = new ReferenceQueue<>();
  private final Map<Long, Import> current = new HashMap<>();

  /** A weak reference is queued only while it is itself reachable, also once it is superseded. */
  private final Set<Import> watched = new HashSet<>();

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
  public synchronized Object adopt(long handle, Object fresh) {
    Object known = find(handle);
    if (known != null) {
      return known;
    }
    bind(handle, fresh);
    return fresh;
  }

  /** Makes {@code proxy} the one for a handle, as when its constructor has returned. */
  public synchronized void bind(long handle, Object proxy) {
    Import added = new Import(proxy, handle, dropped);
    added.count = 1;
    current.put(handle, added);
    watched.add(added);
  }

  /** Blocks until the collector has found proxies that nothing uses. */
  public List<Release> awaitDropped() throws InterruptedException {
    List<Release> batch = new ArrayList<>();
    Reference<?> next = dropped.remove();
    do {
      batch.add(forget((Import) next));
    } while (batch.size() < RELEASES_PER_BATCH && (next = dropped.poll()) != null);
    return batch;
  }

  private synchronized Release forget(Import gone) {
    watched.remove(gone);
    current.remove(gone.handle, gone);
    return new Release(gone.handle, gone.count);
  }
}

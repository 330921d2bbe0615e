package dev.cleave.boundary.call;

import dev.cleave.boundary.Side;
import java.lang.ref.Reference;
import java.lang.ref.ReferenceQueue;
import java.lang.ref.WeakReference;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/** Gives each thread its strand, and finds a strand by number for as long as its thread lives. */
final class Strands {
  private static final class Known extends WeakReference<Strand> {
    final int id;

    Known(Strand strand, ReferenceQueue<Strand> queue) {
      super(strand, queue);
      id = strand.id;
    }
  }

  @SuppressWarnings("ThreadLocalUsage") // A thread has a strand for each endpoint.
  private final ThreadLocal<@Nullable Strand[]> current = new ThreadLocal<>();

  private final Map<Integer, Known> byId = new ConcurrentHashMap<>();
  private final ReferenceQueue<Strand> ended = new ReferenceQueue<>();
  private final AtomicInteger lastId = new AtomicInteger();

  private final boolean shared;

  /** A host leaves no more in its container's threads than it must. */
  Strands(Side side) {
    shared = side == Side.ENCLAVE;
  }

  Strand current() {
    @Nullable Strand[] pin = current.get();
    Strand strand = pin == null ? null : pin[0];
    if (strand == null) {
      strand = another();
      current.set(strand.pin);
    }
    return strand;
  }

  /** A new strand for this thread, known for as long as something holds it. */
  Strand another() {
    for (Reference<?> gone; (gone = ended.poll()) != null; ) {
      byId.remove(((Known) gone).id, gone);
    }
    Strand strand;
    do {
      strand = new Strand(lastId.incrementAndGet(), shared ? Visit.ofThisThread() : new Visit());
    } while (strand.id == 0 || byId.putIfAbsent(strand.id, new Known(strand, ended)) != null);
    return strand;
  }

  @Nullable Strand find(int id) {
    Known known = byId.get(id);
    return known == null ? null : known.get();
  }

  /** Allocates next to nothing, as the heap may be full. */
  void wakeAll() {
    for (Known known : byId.values()) {
      Strand strand = known.get();
      if (strand != null) {
        strand.wake();
      }
    }
  }

  void interruptCalls() {
    for (Known known : byId.values()) {
      Strand strand = known.get();
      if (strand != null) {
        strand.interruptCall();
      }
    }
  }

  boolean runCalls() {
    for (Known known : byId.values()) {
      Strand strand = known.get();
      if (strand != null && strand.runsCall()) {
        return true;
      }
    }
    return false;
  }

  /** Or threads that outlive the endpoint would keep it and its region. */
  void unpinAll() {
    for (Known known : byId.values()) {
      Strand strand = known.get();
      if (strand != null) {
        strand.pin[0] = null;
      }
    }
  }
}

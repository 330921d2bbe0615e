package dev.cleave.boundary.call;

import dev.cleave.EnclaveException;
import dev.cleave.boundary.Message;
import dev.cleave.boundary.Side;
import dev.cleave.boundary.handle.Exports;
import dev.cleave.boundary.handle.Imports;
import java.lang.ref.WeakReference;
import java.util.List;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Garbage collection across the wall. A proxy is small, so the side that holds it may never collect
 * by itself while the objects behind such proxies fill the other's heap. The side under pressure
 * therefore asks, before it runs a call. The host also does before it makes one, as it may be given
 * none to run.
 */
final class Garbage {
  private static final int RESERVE_BYTES = 1 << 19;
  private static final int LEAPS_TO_FILL = 64;

  private final Endpoint endpoint;
  private final Exports exports;
  private final Runtime runtime = Runtime.getRuntime();
  private final ReentrantLock collecting = new ReentrantLock();

  /** Cleared by any collection here, which is a sign that the heap is worth a look. */
  private volatile WeakReference<Object> sentinel = new WeakReference<>(null);

  private volatile long bytesToCollect = runtime.maxMemory() / 3;
  private volatile int handlesToCollect;
  private volatile boolean exhausted;
  private boolean grewSinceAsking;
  private long usedAtLastLook;
  private volatile @Nullable Thread releaser;

  /** Given up when the heap is full, so that the failure can still be reported. */
  private volatile byte @Nullable [] reserve;

  Garbage(Endpoint endpoint) {
    this.endpoint = endpoint;
    exports = endpoint.types.exports();
    handlesToCollect = endpoint.types.limits().handles() / 2;
    reserve = new byte[RESERVE_BYTES];
  }

  void start() {
    Thread thread = new Thread(null, this::releaseForever, "cleave-releases", 0, false);
    thread.setDaemon(true);
    releaser = thread;
    thread.start();
  }

  void stop() {
    Thread thread = releaser;
    releaser = null;
    reserve = null;
    if (thread != null) {
      thread.interrupt();
    }
  }

  private void releaseForever() {
    while (releaser != null && !endpoint.channel.isClosed()) {
      try {
        release(endpoint.types.imports().awaitDropped());
      } catch (InterruptedException | EnclaveException | OutOfMemoryError e) {
        // Those objects stay until the connection ends. Later ones can still be freed.
      }
    }
  }

  void release(List<Imports.Release> batch) {
    if (!batch.isEmpty()) {
      Call call = endpoint.begin(Service.RELEASE);
      write(batch, call.out());
      call.invoke();
      call.end();
    }
  }

  void serveRelease(Call call) {
    read(call.in());
    call.accept();
  }

  void serveCollect(Call call) {
    call.accept();
    System.gc();
    write(endpoint.types.imports().takeDropped(), call.out());
  }

  private static void write(List<Imports.Release> batch, Message out) {
    for (Imports.Release release : batch) {
      out.writeLong(release.handle());
      out.writeLong(release.count());
    }
  }

  private void read(Message in) {
    while (in.remaining() > 0) {
      exports.release(in.readLong(), in.readLong());
    }
  }

  void onOutOfMemory() {
    reserve = null;
    exhausted = true;
    exports.grew = true;
  }

  void beforeCall() {
    if (exports.grew || sentinel.refersTo(null)) {
      relieve();
    }
  }

  void beforeCallingIn() {
    if (exports.grew) {
      try {
        relieve();
      } catch (EnclaveException e) {
        // The call itself will meet the same trouble, and say so.
      }
    }
  }

  private void relieve() {
    collecting.lock();
    try {
      grewSinceAsking |= exports.grew;
      exports.grew = false;
      boolean collected = sentinel.refersTo(null);
      // The host does not collect in order to look, so its heap is mostly garbage and tells little,
      // but after a collection or a leap.
      boolean leapt = used() - usedAtLastLook > runtime.maxMemory() / LEAPS_TO_FILL;
      usedAtLastLook = used();
      boolean telling = endpoint.side == Side.ENCLAVE || (grewSinceAsking && (collected || leapt));
      if (exports.size() > 0
          && (exhausted || exports.size() > handlesToCollect || (telling && isFull()))) {
        exhausted = false;
        grewSinceAsking = false;
        Call call = endpoint.begin(Service.COLLECT);
        call.invoke();
        read(call.in());
        call.end();
        collectHere();
        bytesToCollect = halfwayToTheTop();
        handlesToCollect =
            exports.size() + (endpoint.types.limits().handles() - exports.size()) / 2;
      } else if (collected) {
        bytesToCollect = Math.min(bytesToCollect, halfwayToTheTop());
      }
      if (reserve == null && runtime.maxMemory() - used() > 4L * RESERVE_BYTES) {
        reserve = new byte[RESERVE_BYTES];
      }
      if (sentinel.refersTo(null)) {
        sentinel = new WeakReference<>(new Object());
      }
    } catch (OutOfMemoryError e) {
      // The call may need less than this did.
    } finally {
      collecting.unlock();
    }
  }

  /** So that a heap that is honestly full is not collected at every call. */
  private long halfwayToTheTop() {
    long used = used();
    return Math.max(runtime.maxMemory() / 3, used + (runtime.maxMemory() - used) / 2);
  }

  /** A collection here is tried first, because one of a large host is far dearer. */
  private boolean isFull() {
    if (used() > bytesToCollect) {
      collectHere();
    }
    return used() > bytesToCollect;
  }

  private void collectHere() {
    if (endpoint.side == Side.ENCLAVE) {
      System.gc();
    }
  }

  private long used() {
    return runtime.totalMemory() - runtime.freeMemory();
  }
}

package dev.cleave.boundary.call;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.channel.Lane;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One thread's part in the calls of one endpoint. Only {@link #deliver} is for other threads. */
final class Strand {
  final int id;
  private final Thread thread = Thread.currentThread();
  private final AtomicReference<@Nullable Message> mail = new AtomicReference<>();

  /** The strand across the wall whose call this thread is running, or 0. */
  int peer;

  /** The lane that this thread holds. */
  @Nullable Lane lane;

  /** The lane of its last call, where the same worker is likely still spinning. */
  @Nullable Lane lastLane;

  /** A finished call, kept so that the next one allocates nothing. */
  @Nullable Call spare;

  Strand(int id) {
    this.id = id;
  }

  /** Returns false if a message is waiting already, which an honest peer never causes. */
  boolean deliver(Message message) {
    boolean delivered = mail.compareAndSet(null, message);
    wake();
    return delivered;
  }

  void wake() {
    LockSupport.unpark(thread);
  }

  boolean hasMail() {
    return mail.get() != null;
  }

  @Nullable Message takeMail() {
    return mail.getAndSet(null);
  }

  void dropLane() {
    if (lane != null) {
      lane.release();
      lastLane = lane;
      lane = null;
    }
  }
}

package dev.cleave.boundary.call;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.Refusal;
import dev.cleave.boundary.channel.Lane;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/** One thread's part in the calls of one endpoint. Others may only deliver, wake and interrupt. */
final class Strand {
  private static final long INTERRUPTING = Long.MIN_VALUE;

  final int id;
  final Visit visit;
  final Birth birth = new Birth();
  final boolean virtual = VirtualThreads.isVirtual(Thread.currentThread());
  private final Thread thread = Thread.currentThread();

  /** What its thread holds it by. Once that is emptied, the thread gets another strand. */
  final @Nullable Strand[] pin = {this};

  /** The thread that takes its mail. It is another once the call has been given up. */
  volatile Thread waiter = thread;

  private final AtomicReference<@Nullable Message> mail = new AtomicReference<>();

  /** The strand on whose behalf this thread may be interrupted, or 0. */
  private final AtomicLong standsFor = new AtomicLong();

  /** The same, as this thread last set it. */
  private int standing;

  /** The strand across the wall whose call this thread is running, or 0. */
  int peer;

  /** How many calls this thread is running, one within the other. */
  int depth;

  /** The same, with Cleave's own services. */
  int serving;

  /** Whether the outermost call that it made has yet to be given its {@link #timeout}. */
  boolean untimed;

  @Nullable Timeout timeout;

  /** Why the innermost call that it runs must fail. */
  @Nullable Refusal fault;

  /** The lane that this thread holds. */
  @Nullable Lane lane;

  /** Not 0 while the lane is lent out, because this thread is running a call. */
  int ticket;

  /** The lane of its last call, where the same worker is likely still spinning. */
  @Nullable Lane lastLane;

  /** A finished call, kept so that the next one allocates nothing. */
  @Nullable Call spare;

  /** When the last message went by ring, or 0 if by lane. */
  long rangAt;

  /** Since this worker last told the scheduler: calls taken from a lane, and time spent waiting. */
  long hits;

  long spunNanos;

  Strand(int id, Visit visit) {
    this.id = id;
    this.visit = visit;
  }

  /** Returns false if a message is waiting already, which an honest peer never causes. */
  boolean deliver(Message message) {
    boolean delivered = mail.compareAndSet(null, message);
    wake();
    return delivered;
  }

  void wake() {
    LockSupport.unpark(waiter);
  }

  boolean hasMail() {
    return mail.get() != null;
  }

  @Nullable Message takeMail() {
    return mail.getAndSet(null);
  }

  /** Returns whom it stood for until now. */
  int standFor(int caller) {
    int outer = standing;
    standing = caller;
    standsFor.lazySet(caller);
    return outer;
  }

  /** After this, no interrupt that was meant for the finished call can still land. */
  void stopStandingFor(int caller, int outer) {
    standing = outer;
    while (!standsFor.compareAndSet(caller, outer)) {
      Thread.onSpinWait();
    }
  }

  /** Interrupts the call that this thread is running, if any. */
  void interruptCall() {
    interruptFor((int) standsFor.get(), null);
  }

  boolean runsCall() {
    return standsFor.get() != 0;
  }

  /** With a {@code failure}, the call ends in that whatever it returns. */
  boolean interruptFor(int caller, @Nullable Refusal failure) {
    if (caller == 0 || !standsFor.compareAndSet(caller, INTERRUPTING)) {
      return false;
    }
    try {
      if (failure != null) {
        fault = failure;
      }
      thread.interrupt();
    } finally {
      standsFor.compareAndSet(INTERRUPTING, caller);
    }
    return true;
  }

  void lendLane() {
    ticket = lane == null ? 0 : lane.lend();
  }

  void reclaimLane() {
    if (ticket != 0 && lane != null && !lane.reclaim(ticket)) {
      lane = null;
    }
    ticket = 0;
  }

  void dropLane() {
    if (lane != null) {
      lane.release();
      lastLane = lane;
      lane = null;
    }
  }
}

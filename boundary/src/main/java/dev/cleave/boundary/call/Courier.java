package dev.cleave.boundary.call;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.Side;
import dev.cleave.boundary.channel.Channel;
import dev.cleave.boundary.channel.Lane;
import java.io.EOFException;
import java.io.IOException;
import java.util.concurrent.locks.LockSupport;

/** Carries a strand's messages: by its lane while the peer spins there, else by the ring. */
@SuppressWarnings("ThreadPriorityCheck") // Yielding is for speed only.
final class Courier {
  /** With one core, the peer cannot answer until this side yields. */
  private static final boolean ONE_CORE = Runtime.getRuntime().availableProcessors() == 1;

  private static final int POLLS_PER_YIELD = ONE_CORE ? 1 : 128;

  private static final long PREEMPTED_NANOS = 500_000;
  private static final long INTERRUPT_RETRY_NANOS = 5_000_000;

  private final Endpoint endpoint;
  private final Channel channel;

  Courier(Endpoint endpoint, Channel channel) {
    this.endpoint = endpoint;
    this.channel = channel;
  }

  /**
   * Sends a message and leaves the strand watching its lane, if it still has one.
   *
   * @param thenIdle whether this is a worker's last word in a call
   */
  void send(Strand strand, Message message, boolean thenIdle) throws IOException {
    strand.reclaimLane();
    if (endpoint.side == Side.HOST && message.to() == 0 && Lane.fits(message)) {
      strand.lane = channel.claimLane(strand.lastLane);
    }
    strand.rangAt = 0;
    if (strand.lane == null || !strand.lane.post(message, thenIdle)) {
      strand.dropLane();
      strand.rangAt = System.nanoTime();
      channel.send(message);
    }
  }

  /**
   * Waits for the strand's next message, which is {@code inbox} if it came by lane.
   *
   * @param interruptible whether an interrupt goes on to the thread across the wall
   */
  Message receive(Strand strand, Message inbox, boolean interruptible) throws IOException {
    Lane lane = strand.lane;
    return lane != null && (poll(lane, inbox) || spinForReply(strand, lane, inbox))
        ? inbox
        : block(strand, interruptible);
  }

  private static boolean poll(Lane lane, Message inbox) throws IOException {
    for (int i = 0; i < POLLS_PER_YIELD; i++) {
      if (lane.poll(inbox)) {
        return true;
      }
      Thread.onSpinWait();
    }
    return false;
  }

  /** Spinning for as long as blocking would cost wastes at most twice what foresight would. */
  private boolean spinForReply(Strand strand, Lane lane, Message inbox) throws IOException {
    long start = System.nanoTime();
    do {
      // A wake-up often puts both threads on one core, and the peer is then waiting for it.
      Thread.yield();
      if (poll(lane, inbox)) {
        return true;
      }
    } while (!channel.isClosed()
        && !((System.nanoTime() - start > channel.handoffNanos() || strand.hasMail())
            && lane.leave()));
    strand.dropLane();
    return false;
  }

  private Message block(Strand strand, boolean interruptible) throws IOException {
    boolean interrupted = false;
    try {
      while (true) {
        Message mail = strand.takeMail();
        if (mail != null) {
          return mail;
        }
        if (channel.isClosed()) {
          throw new EOFException("the channel is closed");
        }
        // The call may not have begun over there, or may just have ended.
        boolean retry = interrupted && interruptible;
        Timeout timeout = interruptible ? endpoint.timeoutOf(strand) : null;
        if (timeout != null) {
          timeout.await(endpoint, strand, retry ? INTERRUPT_RETRY_NANOS : Long.MAX_VALUE);
        } else if (retry) {
          LockSupport.parkNanos(this, INTERRUPT_RETRY_NANOS);
        } else {
          LockSupport.park(this);
        }
        interrupted |= Thread.interrupted();
        if (interrupted && interruptible && !strand.hasMail()) {
          interrupted = !endpoint.interrupts.forward(strand);
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** A worker spins for a new call, for as long as the scheduler wants it to. */
  boolean awaitCall(Strand strand, Message inbox, Scheduler scheduler) throws IOException {
    if (strand.lane == null) {
      strand.lane = channel.openLane(scheduler.spinners());
    }
    Lane lane = strand.lane;
    if (lane == null) {
      return false;
    }
    boolean leaving = false;
    for (long last = 0; !poll(lane, inbox); Thread.yield()) {
      long now = System.nanoTime();
      long waited = last == 0 ? 0 : now - last;
      last = now;
      strand.spunNanos += waited;
      if (waited > PREEMPTED_NANOS) {
        scheduler.onPreempted(now);
      }
      if (scheduler.wantsNews(now) || scheduler.spinners() == 0) {
        scheduler.onSpun(strand.hits, strand.spunNanos, now, channel.handoffNanos());
        strand.hits = 0;
        strand.spunNanos = 0;
        leaving = channel.idleWorkers() > scheduler.spinners() || scheduler.spinners() == 0;
      }
      if (channel.isClosed() || (leaving && lane.leave())) {
        strand.dropLane();
        return false;
      }
    }
    strand.hits++;
    return true;
  }
}

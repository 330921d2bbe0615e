package dev.cleave.boundary.call;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.Side;
import dev.cleave.boundary.channel.Channel;
import dev.cleave.boundary.channel.Lane;
import java.io.EOFException;
import java.io.IOException;
import java.util.concurrent.locks.LockSupport;

/** Carries a strand's messages: by its lane while the peer spins there, else by the ring. */
final class Courier {
  /** With one core, the peer cannot run while this side spins. */
  static final int MAX_SPINNERS = Runtime.getRuntime().availableProcessors() / 2;

  private static final long REPLY_SPIN_NANOS = 50_000;
  private static final int POLLS_PER_CLOCK_READ = 64;

  private final Side side;
  private final Channel channel;

  Courier(Side side, Channel channel) {
    this.side = side;
    this.channel = channel;
  }

  /**
   * Sends a message and leaves the strand watching its lane, if it still has one.
   *
   * @param thenIdle whether this is a worker's last word in a call
   */
  void send(Strand strand, Message message, boolean thenIdle) throws IOException {
    if (side == Side.HOST && message.to() == 0 && Lane.fits(message)) {
      strand.lane = channel.claimLane(strand.lastLane);
    }
    if (strand.lane == null || !strand.lane.post(message, thenIdle)) {
      strand.dropLane();
      channel.send(message);
    }
  }

  /** Waits for the strand's next message, which is {@code inbox} if it came by lane. */
  Message receive(Strand strand, Message inbox) throws IOException {
    if (watch(strand, inbox, REPLY_SPIN_NANOS)) {
      return inbox;
    }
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
        LockSupport.park(this);
        interrupted |= Thread.interrupted();
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** Spins on the strand's lane. If no message comes in time, gives the lane up. */
  @SuppressWarnings("ThreadPriorityCheck") // Yielding is for speed only.
  boolean watch(Strand strand, Message inbox, long nanos) throws IOException {
    Lane lane = strand.lane;
    long start = 0;
    for (int round = 0; lane != null; round++) {
      for (int i = 0; i < POLLS_PER_CLOCK_READ; i++) {
        if (lane.poll(inbox)) {
          return true;
        }
        Thread.onSpinWait();
      }
      long now = System.nanoTime();
      if (round == 0) {
        start = now;
      } else if (channel.isClosed()
          || ((now - start > nanos || strand.hasMail()) && lane.leave())) {
        break;
      } else {
        // The peer may be waiting for this very core.
        Thread.yield();
      }
    }
    strand.dropLane();
    return false;
  }
}

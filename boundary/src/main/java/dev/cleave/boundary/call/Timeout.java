package dev.cleave.boundary.call;

import java.util.concurrent.atomic.AtomicInteger;
import dev.cleave.DeadlineExceededException;
import java.io.IOException;
import java.util.concurrent.locks.LockSupport;
import dev.cleave.boundary.Message;

/**
 * The deadline of a call and of all within it. When it passes, the caller goes on with a new strand.
 * Another thread takes over the old one, cancels the call, and sees the conversation to its end.
 */
public final class Timeout {
  /** So many calls that ignore their cancellation show that the enclave is stuck. */
  private static final int MOST_ABANDONED = 256;

  private static final long RETRY_NANOS = 5_000_000;

  private final long deadline;
  private final AtomicInteger abandoned;
  private boolean passed;

  /** All timeouts of an endpoint share the count of the {@code abandoned} calls. */
  public Timeout(long nanosLeft, AtomicInteger abandoned) {
    deadline = System.nanoTime() + nanosLeft;
    this.abandoned = abandoned;
  }

  /** Parks for at most {@code nanos}, or throws. */
  void await(Endpoint endpoint, Strand strand, long nanos) {
    long left = deadline - System.nanoTime();
    if (left > 0) {
      LockSupport.parkNanos(this, Math.min(left, nanos));
      return;
    }
    passed = true;
    strand.pin[0] = null;
    if (abandoned.incrementAndGet() > MOST_ABANDONED) {
      endpoint.close(new IOException(MOST_ABANDONED + " calls ran on past their deadlines"));
    } else {
      int peer = strand.peer;
      int callbacks = strand.serving;
      Thread heir =
          new Thread(null, () -> finish(endpoint, strand, peer, callbacks), "cleave-late", 0, false);
      heir.setDaemon(true);
      strand.waiter = heir;
      heir.start();
    }
    requireOpen();
  }

  /** A callback that has ended must not reply if its strand was handed over meanwhile. */
  void requireOpen() {
    if (passed) {
      throw new DeadlineExceededException(
          "The enclave did not answer before the deadline. The call may have run.", true);
    }
  }

  private void finish(Endpoint endpoint, Strand strand, int peer, int callbacks) {
    try {
      boolean cancelled = false;
      for (int open = callbacks; !endpoint.channel.isClosed(); ) {
        Message message = strand.takeMail();
        if (message == null) {
          // The call may not have begun over there.
          cancelled = cancelled || endpoint.interrupts.forward(strand.id, peer, true);
          if (!strand.hasMail()) {
            LockSupport.parkNanos(this, cancelled ? 100 * RETRY_NANOS : RETRY_NANOS);
          }
        } else if (message.kind() == Message.CALL || open-- > 0) {
          Message reply = new Message();
          reply.start(Message.REFUSE, message.entry());
          reply.writeString("the host's deadline has passed");
          reply.address(message.from(), strand.id, 0, 0);
          endpoint.channel.send(reply);
        } else {
          return;
        }
      }
    } catch (IOException e) {
      endpoint.close(e);
    } finally {
      abandoned.decrementAndGet();
    }
  }
}

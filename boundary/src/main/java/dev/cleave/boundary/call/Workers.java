package dev.cleave.boundary.call;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.Side;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The threads that wait at the doorbell. One that wakes to a new call runs it itself, after making
 * sure that another still listens, so a blocked call holds up no other.
 */
final class Workers {
  private static final int MAX_THREADS = 4096;
  private static final int MAX_LISTENING = 64;

  /** Longer than the host takes to wake from a blocking call, so that its next one finds a lane. */
  private static final long IDLE_SPIN_NANOS = 200_000;

  private final AtomicInteger threads = new AtomicInteger();
  private final AtomicInteger listening = new AtomicInteger();
  private final Endpoint endpoint;
  private final ClassLoader loader;

  Workers(Endpoint endpoint, ClassLoader loader) {
    this.endpoint = endpoint;
    this.loader = loader;
  }

  /** Adds a listener, unless the limit or the system forbids another thread. */
  boolean add() {
    listening.incrementAndGet();
    try {
      if (threads.incrementAndGet() <= MAX_THREADS) {
        Thread thread = new Thread(null, this::work, "cleave-worker", 0, false);
        thread.setDaemon(true);
        thread.setContextClassLoader(loader);
        thread.start();
        return true;
      }
    } catch (OutOfMemoryError noThread) {
      // The call that needed the thread is refused.
    }
    listening.decrementAndGet();
    threads.decrementAndGet();
    return false;
  }

  private void work() {
    try {
      Strand strand = endpoint.strands.current();
      while (listen(strand)) {
        Thread.interrupted();
      }
      threads.decrementAndGet();
    } catch (Throwable e) {
      endpoint.close(e);
    }
  }

  /** Handles one message from the ring. Returns false if this thread is no longer needed. */
  private boolean listen(Strand strand) throws IOException {
    Message message = endpoint.channel.receive();
    if (message.to() != 0) {
      Strand waiting = endpoint.strands.find(message.to());
      if (waiting == null || !waiting.deliver(message)) {
        throw new IOException("the peer sent a message that no thread waits for");
      }
      return true;
    }
    if (listening.decrementAndGet() == 0 && !add()) {
      listening.incrementAndGet();
      endpoint.refuse(
          strand, message, "no thread is left for the call; the limit is " + MAX_THREADS);
      return true;
    }
    endpoint.serve(strand, message, endpoint.side == Side.ENCLAVE);
    if (endpoint.side == Side.ENCLAVE) {
      spin(strand, message);
    }
    if (listening.incrementAndGet() <= MAX_LISTENING) {
      return true;
    }
    listening.decrementAndGet();
    return false;
  }

  /** Takes calls from a lane for as long as they keep coming. */
  private void spin(Strand strand, Message inbox) throws IOException {
    while (true) {
      Thread.interrupted();
      if (strand.lane == null) {
        strand.lane = endpoint.channel.openLane(Courier.MAX_SPINNERS);
      }
      if (!endpoint.courier.watch(strand, inbox, IDLE_SPIN_NANOS)) {
        return;
      }
      endpoint.serve(strand, inbox, true);
    }
  }
}

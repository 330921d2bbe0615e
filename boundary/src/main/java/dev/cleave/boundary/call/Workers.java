package dev.cleave.boundary.call;

import dev.cleave.boundary.Limits;
import dev.cleave.boundary.Message;
import dev.cleave.boundary.Side;
import dev.cleave.boundary.channel.Lane;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * The threads that wait at the doorbell. One that wakes to a new call runs it itself, after making
 * sure that another still listens, so a blocked call holds up no other. A call from a virtual
 * thread gets a virtual thread.
 */
final class Workers {
  private static final int MAX_LISTENING = 16;

  /** Beyond the limit on calls, so that a blocked call can still be interrupted. */
  private static final int THREADS_FOR_SERVICES = 16;

  /** Callbacks nest on one thread, and the caller's stack should be the first to run out. */
  private static final long STACK_BYTES = 16 << 20;

  /** A hand-off is a few percent of such a call. */
  private static final long LONG_CALL_NANOS = 500_000;

  private static final int CORES = Runtime.getRuntime().availableProcessors();

  private final AtomicInteger threads = new AtomicInteger();
  private final AtomicInteger listening = new AtomicInteger();
  private final AtomicInteger virtualThreads = new AtomicInteger();
  private final Endpoint endpoint;
  private final ClassLoader loader;
  private final Scheduler scheduler;
  private final Limits limits;

  /** False under a CPU quota, which spinning would use up. */
  volatile boolean maySpin = true;

  /** Threads that trusted code starts inherit it. */
  final ThreadGroup group = new ThreadGroup("cleave");

  Workers(Endpoint endpoint, ClassLoader loader, Scheduler scheduler) {
    this.endpoint = endpoint;
    this.loader = loader;
    this.scheduler = scheduler;
    limits = endpoint.types.limits();
  }

  /**
   * Adds a listener, unless there would be more than {@code most} threads or the system refuses.
   */
  boolean add(int most) {
    listening.incrementAndGet();
    try {
      if (threads.incrementAndGet() <= most) {
        Thread thread = new Thread(group, this::work, Endpoint.WORKER_NAME, STACK_BYTES, false);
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
    boolean service = message.entry() < 0;
    if (message.has(Message.VIRTUAL) && !service && VirtualThreads.exist()) {
      startVirtual(strand, message);
      return true;
    }
    int most = limits.threads() + 1 + (service ? THREADS_FOR_SERVICES : 0);
    int others = listening.decrementAndGet();
    if (threads.get() - others > most - 1 || (others == 0 && !add(most))) {
      listening.incrementAndGet();
      endpoint.refuse(
          strand,
          message,
          Limits.exceeded("the calls in progress are", limits.threads(), "threads"));
      return true;
    }
    boolean inside = endpoint.side == Side.ENCLAVE;
    long began = serveFromRing(strand, message, inside);
    if (inside && !(strand.rangAt != 0 && strand.rangAt - began > LONG_CALL_NANOS && fillCores())) {
      spin(strand, message);
    }
    if (listening.incrementAndGet() <= MAX_LISTENING) {
      return true;
    }
    listening.decrementAndGet();
    return false;
  }

  private void startVirtual(Strand listener, Message message) throws IOException {
    if (virtualThreads.incrementAndGet() > limits.virtualThreads()) {
      virtualThreads.decrementAndGet();
      endpoint.refuse(
          listener,
          message,
          Limits.exceeded("the calls in progress are", limits.virtualThreads(), "virtual-threads"));
      return;
    }
    VirtualThreads.start(
        () -> {
          try {
            serveFromRing(endpoint.strands.current(), message, false);
          } catch (Throwable e) {
            endpoint.close(e);
          } finally {
            virtualThreads.decrementAndGet();
          }
        });
  }

  /** Returns when the call began. */
  private long serveFromRing(Strand strand, Message message, boolean thenIdle) throws IOException {
    int caller = message.from();
    boolean couldUseLane = thenIdle && Lane.fits(message);
    long began = System.nanoTime();
    endpoint.serve(strand, message, thenIdle, began);
    if (couldUseLane) {
      scheduler.onFallback(
          began,
          strand.rangAt != 0 ? strand.rangAt : System.nanoTime(),
          endpoint.channel.handoffNanos());
    }
    endpoint.interrupts.leave(caller, strand);
    return began;
  }

  /** Whether a spinner would take its core from a call in progress, or from the host. */
  private boolean fillCores() {
    return threads.get() - listening.get() >= CORES;
  }

  /** Takes calls from a lane for as long as that pays. */
  private void spin(Strand strand, Message inbox) throws IOException {
    if (!maySpin || scheduler.spinners() == 0) {
      strand.dropLane();
      return;
    }
    endpoint.interrupts.spinning().add(strand);
    while (endpoint.courier.awaitCall(strand, inbox, scheduler)) {
      endpoint.serve(strand, inbox, true, 0);
      // A reply takes the ring when the call has outlasted its caller's spinning.
      if (strand.rangAt != 0 && fillCores()) {
        break;
      }
    }
    endpoint.interrupts.spinning().remove(strand);
  }
}

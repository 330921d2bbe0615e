package dev.cleave.host.child;

import static java.util.Objects.requireNonNull;

import dev.cleave.boundary.call.Endpoint;
import java.util.Set;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;

/**
 * A shutdown hook that ends the enclave just before the kernel would. A JVM's exit waits 300 ms for
 * threads that are in native code, as those that listen to an enclave are.
 *
 * <p>Other hooks may still call the enclave, and cannot be told from other threads. So this does
 * nothing unless all of the program's threads end promptly.
 */
final class QuickExit extends Thread {
  private static final String NAME = "cleave-exit";
  private static final Set<String> OURS =
      Set.of(NAME, Endpoint.WORKER_NAME, Helpers.NAME, "cleave-releases", "cleave-metrics");
  private static final Set<String> GROUPS_OF_THE_JDK = Set.of("system", "InnocuousThreadGroup");
  private static final long PATIENCE_NANOS = TimeUnit.MILLISECONDS.toNanos(30);
  private static final long HALT_MILLIS = 1000;

  private final Process process;
  private volatile @Nullable Thread exiting;
  private volatile boolean ended;

  QuickExit(Process process) {
    super(null, null, NAME, 0, false);
    this.process = process;
  }

  void register() {
    try {
      Runtime.getRuntime().addShutdownHook(this);
    } catch (IllegalStateException shuttingDown) {
      // A hook has started this enclave, and the exit is merely slower.
    }
  }

  /** If this hook ended the enclave, the JVM halts before that is taken for a loss. */
  void onEnd() {
    try {
      if (ended) {
        Thread.sleep(HALT_MILLIS);
      }
      Runtime.getRuntime().removeShutdownHook(this);
    } catch (IllegalStateException shuttingDown) {
      // It finds the enclave gone.
    } catch (InterruptedException e) {
      Thread.currentThread().interrupt();
    }
  }

  @Override
  public synchronized void start() {
    exiting = Thread.currentThread();
    super.start();
  }

  @Override
  public void run() {
    Thread starter = requireNonNull(exiting);
    for (long began = System.nanoTime(); System.nanoTime() - began < PATIENCE_NANOS; ) {
      // The exiting thread waits only once it has started every hook.
      if (starter.getState() == State.WAITING && noneButOurs(starter)) {
        ended = true;
        process.toHandle().destroyForcibly();
        return;
      }
      try {
        Thread.sleep(1);
      } catch (InterruptedException e) {
        return;
      }
    }
  }

  private static boolean noneButOurs(Thread starter) {
    for (Thread thread : Thread.getAllStackTraces().keySet()) {
      ThreadGroup group = thread.getThreadGroup();
      boolean harmless =
          thread.equals(starter)
              || OURS.contains(thread.getName())
              || group == null
              || (thread.isDaemon() && GROUPS_OF_THE_JDK.contains(group.getName()));
      if (!harmless) {
        return false;
      }
    }
    return true;
  }
}

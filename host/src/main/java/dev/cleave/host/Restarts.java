package dev.cleave.host;

import static java.util.Objects.requireNonNull;

import dev.cleave.DeadlineExceededException;
import dev.cleave.EnclaveLostException;
import dev.cleave.boundary.call.Endpoint;
import java.io.IOException;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Keeps a connection to an enclave. The first call after a loss sets off the attempts to get it
 * back, so a program that ends on that loss starts nothing.
 */
final class Restarts implements HostOwner.Listener {
  /** For so long after that, calls wait for the enclave. Later ones fail at once. */
  private static final long GRACE_NANOS = 10_000_000_000L;

  /** Or as long as so many of its last start, since a guest may need longer than that to boot. */
  private static final int STARTS_OF_GRACE = 3;

  private static final long MOST_PAUSE_MILLIS = 10_000;

  /** A service has its own backoff, and asking it costs little. */
  private static final long MOST_SERVICE_PAUSE_MILLIS = 400;

  interface Starter {
    HostOwner connect(HostOwner.Listener listener) throws IOException;
  }

  private final Starter starter;
  private final boolean wanted;
  private final Backoff backoff;
  private final ReentrantLock lock = new ReentrantLock();
  private final Condition changed = lock.newCondition();

  /** Null while there is none. */
  volatile @Nullable Endpoint endpoint;

  private @Nullable HostOwner lastLost;
  private volatile String whyDown = "";
  private boolean trying;
  private long startNanos;
  private long graceEnds;
  private int count;

  /** Unless restarts are {@code wanted}, a lost endpoint stays and fails every call. */
  Restarts(Starter starter, boolean wanted, boolean service) {
    this.starter = starter;
    this.wanted = wanted;
    backoff = new Backoff(service ? MOST_SERVICE_PAUSE_MILLIS : MOST_PAUSE_MILLIS);
  }

  /** Makes one attempt. */
  void connect() throws IOException {
    long began = System.nanoTime();
    HostOwner owner = starter.connect(this);
    lock.lock();
    try {
      startNanos = System.nanoTime() - began;
      if (owner.equals(lastLost)) {
        throw new IOException(whyDown);
      }
      count += trying ? 1 : 0;
      trying = false;
      backoff.started();
      endpoint = owner.endpoint();
      changed.signalAll();
    } finally {
      lock.unlock();
    }
  }

  @Override
  public void onHooks(HostOwner owner) {
    owner.shareShutdown();
  }

  @Override
  public void onLoss(HostOwner owner, String why) {
    lock.lock();
    try {
      lastLost = owner;
      whyDown = why;
      if (wanted && owner.endpoint().equals(endpoint)) {
        endpoint = null;
      }
    } finally {
      lock.unlock();
    }
  }

  /** Waits for at most {@code nanos}. An interrupt ends the wait, and stays set. */
  Endpoint await(long nanos) {
    lock.lock();
    try {
      long began = System.nanoTime();
      for (Endpoint back = endpoint; back == null; back = endpoint) {
        if (!trying) {
          beginTrying();
        }
        long now = System.nanoTime();
        long left = Math.min(graceEnds - now, nanos - (now - began));
        if (nanos - (now - began) <= 0) {
          throw new DeadlineExceededException(whyDown + " It is not back in time.", false);
        }
        if (left <= 0 || Thread.currentThread().isInterrupted()) {
          throw new EnclaveLostException(whyDown + " It is not back yet.", null, false);
        }
        try {
          long unused = changed.awaitNanos(left);
        } catch (InterruptedException e) {
          Thread.currentThread().interrupt();
        }
      }
      return requireNonNull(endpoint);
    } finally {
      lock.unlock();
    }
  }

  private void beginTrying() {
    System.err.println("cleave: warning: " + whyDown + " Connecting again; its objects are gone.");
    Thread thread = new Thread(null, this::keepTrying, "cleave-restart", 0, false);
    thread.setDaemon(true);
    thread.start();
    trying = true;
    graceEnds = System.nanoTime() + Math.max(GRACE_NANOS, STARTS_OF_GRACE * startNanos);
  }

  private void keepTrying() {
    while (true) {
      try {
        Thread.sleep(backoff.pauseMillis());
        connect();
        return;
      } catch (IOException | InterruptedException | RuntimeException | OutOfMemoryError e) {
        whyDown = String.valueOf(e.getMessage());
      }
    }
  }

  /** How often the enclave has come back. */
  int count() {
    lock.lock();
    try {
      return count;
    } finally {
      lock.unlock();
    }
  }
}

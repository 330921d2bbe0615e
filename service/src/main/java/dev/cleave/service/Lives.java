package dev.cleave.service;

import dev.cleave.EnclaveException;
import dev.cleave.boundary.codec.Schema;
import dev.cleave.host.Backoff;
import dev.cleave.host.Launch;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;

/** Keeps a service's enclave running, until the service is told to stop. */
final class Lives {
  private static final long MOST_PAUSE_MILLIS = 10_000;

  /** An enclave that is silent for so many seconds is stuck. */
  private static final int MOST_SILENT_TICKS = 30;

  /** After so many, hosts are better sent elsewhere. */
  private static final int UNREADY_TICKS = 3;

  /** Less than a host waits for the handshake. */
  private static final long WAIT_SECONDS = 20;

  private final Launch launch;
  private final Schema schema;
  private final AuditLog audit;
  private final Keys keys;
  private final Backoff backoff = new Backoff(MOST_PAUSE_MILLIS);
  private volatile CompletableFuture<Run> current = new CompletableFuture<>();
  private volatile boolean stopping;
  private volatile boolean answering = true;

  Lives(Launch launch, Schema schema, AuditLog audit, Keys keys) {
    this.launch = launch;
    this.schema = schema;
    this.audit = audit;
    this.keys = keys;
  }

  /** No host meets an enclave before it has its keys. */
  void start() throws IOException {
    Run run = new Run(launch, schema, audit);
    try {
      keys.deliver(run);
    } catch (IOException | EnclaveException e) {
      run.endpoint.close(e);
      throw new IOException(e.getMessage(), e);
    }
    backoff.started();
    current.complete(run);
  }

  Optional<Run> running() {
    return Optional.ofNullable(current.getNow(null))
        .filter(run -> !stopping && !run.ending.isDone());
  }

  boolean isReady() {
    return answering && running().isPresent();
  }

  /** Waits a while for an enclave that is starting again. */
  Run await() {
    try {
      return current.get(WAIT_SECONDS, TimeUnit.SECONDS);
    } catch (InterruptedException | ExecutionException | TimeoutException e) {
      throw new EnclaveException("its enclave is not running. See the service's log", e, false);
    }
  }

  /** After {@link #start}. It returns only once the service is stopping. */
  void keep() throws InterruptedException {
    while (true) {
      audit.write("started", Map.of("measurement", launch.listing().measurement()));
      String why = watch(current.join());
      current = new CompletableFuture<>();
      while (!current.isDone()) {
        if (stopping) {
          return;
        }
        long pause = backoff.pauseMillis();
        audit.write("lost", Map.of("why", why));
        System.err.println("cleave: " + why + " It starts again in " + pause + " ms.");
        Thread.sleep(pause);
        try {
          start();
        } catch (IOException e) {
          why = String.valueOf(e.getMessage());
        }
      }
    }
  }

  /** Collects the counts each second, which also shows that the enclave answers. */
  private String watch(Run run) throws InterruptedException {
    Thread asking = null;
    for (int silent = 0; ; ) {
      answering = silent < UNREADY_TICKS;
      try {
        return run.ending.get(1, TimeUnit.SECONDS);
      } catch (TimeoutException | ExecutionException stillRunning) {
        if (asking == null || !asking.isAlive()) {
          silent = 0;
          asking = Thread.ofPlatform().daemon().name("cleave-audit").start(() -> collect(run));
        } else if (++silent == MOST_SILENT_TICKS && !launch.isDebug()) {
          run.endpoint.close(new IOException("it did not answer for " + silent + " s"));
        }
      }
    }
  }

  private static void collect(Run run) {
    try {
      run.collect();
    } catch (EnclaveException lostOrFull) {
      // The counts stay inside until the next time, or have gone with the enclave.
    }
  }

  /** Lets the calls in progress end, for at most {@code patience}. */
  void stop(Duration patience) {
    Optional<Run> last = running();
    stopping = true;
    FutureTask<Boolean> draining =
        new FutureTask<>(
            () -> {
              last.orElseThrow().drain();
              return true;
            });
    Thread.ofPlatform().daemon().name("cleave-drain").start(draining);
    boolean drained;
    try {
      drained = draining.get(patience.toNanos(), TimeUnit.NANOSECONDS);
    } catch (InterruptedException | ExecutionException | TimeoutException e) {
      drained = false;
    }
    audit.write("stopped", Map.of("drained", drained));
  }
}

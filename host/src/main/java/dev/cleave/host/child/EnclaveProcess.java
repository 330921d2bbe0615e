package dev.cleave.host.child;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cleave.boundary.channel.Channel;
import dev.cleave.boundary.channel.Transport;
import dev.cleave.host.Backend;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** The process that runs an enclave. Its standard input and output are the doorbell. */
public final class EnclaveProcess implements Backend.Running {
  private static final int LAST_WORDS_BYTES = 4096;
  private static final long EXIT_WAIT_MILLIS = 500;
  private static final int SIGNALLED = 128;

  private final Process process;
  private final RegionFile region;
  private final QuickExit exit;

  private final CountDownLatch silent = new CountDownLatch(1);

  /** What it wrote to standard error while starting. */
  private final ByteArrayOutputStream held = new ByteArrayOutputStream();

  private boolean ready;

  private EnclaveProcess(Process process, RegionFile region) {
    this.process = process;
    this.region = region;
    exit = new QuickExit(process);
    exit.register();
  }

  public static EnclaveProcess start(ProcessBuilder builder, RegionFile region) throws IOException {
    Parent parent = new Parent(builder, region);
    parent.start();
    return parent.awaitChild();
  }

  /**
   * The kernel kills the enclave when the thread that started it ends, so that thread must last.
   */
  private static final class Parent extends Thread {
    private final ProcessBuilder builder;
    private final RegionFile region;
    private final Semaphore tried = new Semaphore(0);
    private @Nullable EnclaveProcess child;
    private @Nullable Throwable failure;

    Parent(ProcessBuilder builder, RegionFile region) {
      super(null, null, Helpers.NAME, 0, false);
      this.builder = builder;
      this.region = region;
      setDaemon(true);
    }

    @Override
    public void run() {
      try {
        child = new EnclaveProcess(builder.start(), region);
      } catch (IOException | RuntimeException | Error e) {
        failure = e;
        return;
      } finally {
        tried.release();
      }
      child.relayErrors();
    }

    EnclaveProcess awaitChild() throws IOException {
      tried.acquireUninterruptibly();
      if (child == null) {
        throw new IOException(requireNonNull(failure).getMessage(), failure);
      }
      return child;
    }
  }

  /** Passes on what the JVM itself reports. Trusted code's own output takes the channel. */
  private void relayErrors() {
    try (InputStream errors = process.getErrorStream()) {
      errors.transferTo(diagnostics());
    } catch (IOException closed) {
      // The enclave has ended, or has nothing more to say.
    } finally {
      silent.countDown();
      process.onExit().join();
    }
  }

  /** Takes what the process reports, to explain a failed start or else for standard error. */
  public OutputStream diagnostics() {
    return new OutputStream() {
      @Override
      public void write(int value) {
        write(new byte[] {(byte) value}, 0, 1);
      }

      @Override
      public void write(byte[] bytes, int offset, int count) {
        if (!hold(bytes, offset, count)) {
          System.err.write(bytes, offset, count);
          System.err.flush();
        }
      }
    };
  }

  private synchronized boolean hold(byte[] bytes, int offset, int count) {
    if (!ready && held.size() < LAST_WORDS_BYTES) {
      held.write(bytes, offset, count);
    }
    return !ready;
  }

  private synchronized String release() {
    ready = true;
    String text = held.toString(UTF_8);
    held.reset();
    return text;
  }

  public ProcessHandle handle() {
    return process.toHandle();
  }

  @Override
  public Transport transport() {
    return new Transport(region.memory(), process.getInputStream(), process.getOutputStream());
  }

  @Override
  public void ready() {
    System.err.print(release());
  }

  @Override
  public String stop(Throwable cause) {
    return stop(cause, EnclaveProcess::ending);
  }

  /** {@code ending} goes on from "The enclave", given the exit status of this process. */
  public String stop(Throwable cause, IntFunction<String> ending) {
    region.unlink();
    exit.onEnd();
    boolean ended = awaitEnd();
    process.toHandle().destroyForcibly();
    String words = release().replace("cleave: ", "").strip();
    return "The enclave "
        + (ended ? ending.apply(process.exitValue()) : "was stopped after " + cause)
        + (words.isEmpty() ? "." : ": " + words);
  }

  private boolean awaitEnd() {
    boolean interrupted = Thread.interrupted();
    try {
      return silent.await(EXIT_WAIT_MILLIS, TimeUnit.MILLISECONDS)
          && process.waitFor(EXIT_WAIT_MILLIS, TimeUnit.MILLISECONDS);
    } catch (InterruptedException e) {
      interrupted = true;
      return !process.isAlive();
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  /** What the exit status of an enclave's JVM means. */
  public static String ending(int status) {
    if (status == Channel.NO_MEMORY_STATUS) {
      return "ran out of memory outside a call; raise memory in cleave.toml";
    }
    return status > SIGNALLED
        ? "was killed by signal " + (status - SIGNALLED)
        : "ended with status " + status;
  }
}

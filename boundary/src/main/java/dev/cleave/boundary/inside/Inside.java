package dev.cleave.boundary.inside;

import static java.util.Objects.requireNonNull;

import dev.cleave.boundary.Refusal;
import dev.cleave.boundary.Side;
import dev.cleave.boundary.call.Call;
import dev.cleave.boundary.call.Endpoint;
import dev.cleave.boundary.call.Owner;
import dev.cleave.boundary.call.Service;
import dev.cleave.boundary.channel.Transport;
import dev.cleave.boundary.codec.Schema;
import dev.cleave.boundary.hook.Removed;
import dev.cleave.internal.Connections;
import dev.cleave.internal.Whereabouts;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Serves the entries. There is one in each enclave. */
public final class Inside implements Owner {
  private static @Nullable Endpoint endpoint;

  private final Consumer<String> stop;

  /** Made in advance: even a literal takes memory when it is first used. */
  private final String noMemory = "it ran out of memory outside a call".strip();

  private final String unnamed = "its runtime failed".strip();

  private Inside(Consumer<String> stop) {
    this.stop = stop;
  }

  /**
   * Starts serving, and returns at once. The parameters are JDK types, so that a caller from
   * another class loader can give them; {@link Transport} describes them.
   *
   * @param onLoss runs when the host is gone or has broken the protocol
   */
  public static void start(
      ByteBuffer region,
      InputStream doorbellIn,
      OutputStream doorbellOut,
      String schema,
      Consumer<String> onLoss)
      throws IOException {
    Whereabouts.markInside();
    ClassLoader own = Inside.class.getClassLoader();
    ClassLoader loader = own != null ? own : ClassLoader.getSystemClassLoader();
    Endpoint made =
        new Endpoint(
            Side.ENCLAVE,
            new Transport(region, doorbellIn, doorbellOut),
            Schema.parse(schema),
            loader,
            new Inside(onLoss));
    // Every thread that can read this is started after it is written.
    endpoint = made;
    Connections.add(made::release);
    Removed.listen(made::failCall);
    made.start();
  }

  public static Endpoint endpoint() {
    return requireNonNull(endpoint);
  }

  @Override
  public void serve(Service service, Call call) throws InterruptedException {
    call.accept();
    switch (service) {
      case HELLO -> Shutdown.announceIfWanted();
      case RUN_HOOKS -> Shutdown.runHooks();
      case AWAIT_THREADS -> call.out().writeBoolean(Threads.joinAll(endpoint().threads()));
      default -> throw new Refusal("the enclave does not serve " + service);
    }
  }

  @Override
  public String onLoss(Throwable cause) {
    // Only the channel's own failures are known to hold no secret.
    String why = unnamed;
    try {
      why =
          cause instanceof OutOfMemoryError
              ? noMemory
              : cause instanceof IOException
                  ? String.valueOf(cause.getMessage())
                  : cause.getClass().getName();
    } catch (OutOfMemoryError e) {
      why = noMemory;
    } finally {
      stop.accept(why);
    }
    return why;
  }
}

package dev.cleave.boundary.inside;

import static java.util.Objects.requireNonNull;

import dev.cleave.boundary.Refusal;
import dev.cleave.boundary.Side;
import dev.cleave.boundary.call.Call;
import dev.cleave.boundary.call.Endpoint;
import dev.cleave.boundary.call.Owner;
import dev.cleave.boundary.call.Service;
import dev.cleave.boundary.call.Visit;
import dev.cleave.boundary.channel.Transport;
import dev.cleave.boundary.codec.Schema;
import dev.cleave.boundary.hook.Removed;
import dev.cleave.internal.Connections;
import dev.cleave.internal.Whereabouts;
import dev.cleave.internal.platform.Supplies;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Serves the entries. There is one in each enclave. */
public final class Inside implements Owner {
  /** Made in advance: even a literal takes memory when it is first used. */
  private static final String NO_MEMORY = "it ran out of memory outside a call".strip();

  private static final String UNNAMED = "its runtime failed".strip();

  /** To whoever started the enclave: its host, or {@code cleave serve}. */
  private static @Nullable Endpoint first;

  private static @Nullable Door door;
  private static @Nullable Hosts hosts;

  private final Consumer<String> stop;

  private Inside(Consumer<String> stop) {
    this.stop = stop;
  }

  /** Makes the enclave a service. It must come before {@link #start}. */
  public static void admitThrough(Door given) {
    door = given;
  }

  /**
   * Starts serving, and returns at once. The parameters are JDK types, so that a caller from
   * another class loader can give them; {@link Transport} describes them.
   *
   * @param onLoss runs when the peer is gone or has broken the protocol
   */
  public static void start(
      ByteBuffer region,
      InputStream doorbellIn,
      OutputStream doorbellOut,
      String schemaText,
      Consumer<String> onLoss)
      throws IOException {
    Whereabouts.markInside();
    ClassLoader own = Inside.class.getClassLoader();
    ClassLoader loader = own != null ? own : ClassLoader.getSystemClassLoader();
    Schema schema = Schema.parse(schemaText);
    Transport transport = new Transport(region, doorbellIn, doorbellOut);
    Endpoint made = new Endpoint(Side.ENCLAVE, transport, schema, loader, new Inside(onLoss));
    // Every thread that can read these is started after they are written.
    first = made;
    hosts = door == null ? null : new Hosts(door, schema, loader);
    Connections.add(Inside::release);
    Removed.listen(Inside::failCall);
    made.start();
  }

  /** Where a call goes that is not on one of a host's objects. */
  public static Endpoint endpoint() {
    return hosts == null ? starter() : hosts.callee(starter());
  }

  /** Where a call on a proxy goes. One that is under construction has no connection yet. */
  public static Endpoint endpointOf(@Nullable Object connection) {
    return connection == null ? endpoint() : (Endpoint) connection;
  }

  /** Where this thread prints. */
  public static Endpoint caller() {
    Endpoint visiting = hosts == null ? null : Visit.current();
    return visiting != null ? visiting : starter();
  }

  /** Tells the caller of a constructor, if it is a peer, that its object exists. */
  public static void born(Object made) {
    caller().born(made);
  }

  /** Writes an exception's stack to the service's log, if this is a service. */
  public static void log(String where, Throwable failure) {
    if (hosts != null) {
      hosts.traces.log(where, failure);
    }
  }

  static Endpoint starter() {
    return requireNonNull(first);
  }

  private static List<Endpoint> guests() {
    return hosts == null ? List.of() : hosts.attached;
  }

  private static void release(Object proxy) {
    starter().release(proxy);
    for (Endpoint guest : guests()) {
      guest.release(proxy);
    }
  }

  private static boolean failCall(String why) {
    if (caller().failCall(why)) {
      return true;
    }
    for (Endpoint guest : guests()) {
      guest.failCall(why);
    }
    return false;
  }

  @Override
  public void serve(Service service, Call call) throws InterruptedException {
    if (hosts != null && hosts.serve(service, call)) {
      return;
    }
    call.accept();
    switch (service) {
      case HELLO -> Shutdown.announceIfWanted();
      case BROKERED -> call.out().writeArray(Supplies.describeBrokered());
      case RUN_HOOKS -> Shutdown.runHooks();
      case AWAIT_THREADS -> call.out().writeBoolean(Threads.joinAll(starter().threads()));
      default -> throw new Refusal("the enclave does not serve " + service);
    }
  }

  @Override
  public @Nullable String objection(int entry, boolean nested) {
    return hosts != null && hosts.draining && !nested ? Hosts.STOPPING : null;
  }

  @Override
  public String onLoss(Throwable cause) {
    String why = UNNAMED;
    try {
      why = describe(cause);
    } finally {
      stop.accept(why);
    }
    return why;
  }

  /** Only the channel's own failures are known to hold no secret. */
  static String describe(Throwable cause) {
    try {
      return cause instanceof OutOfMemoryError
          ? NO_MEMORY
          : cause instanceof IOException
              ? String.valueOf(cause.getMessage())
              : cause.getClass().getName();
    } catch (OutOfMemoryError e) {
      return NO_MEMORY;
    }
  }
}

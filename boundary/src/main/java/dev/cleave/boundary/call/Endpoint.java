package dev.cleave.boundary.call;

import dev.cleave.EnclaveLostException;
import dev.cleave.boundary.Message;
import dev.cleave.boundary.Refusal;
import dev.cleave.boundary.Side;
import dev.cleave.boundary.channel.Channel;
import dev.cleave.boundary.channel.Lane;
import dev.cleave.boundary.channel.Transport;
import dev.cleave.boundary.codec.Schema;
import dev.cleave.boundary.codec.TypeTable;
import java.io.EOFException;
import java.io.IOException;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** One side of a connection: makes calls to the peer and serves the peer's. Safe for any thread. */
public final class Endpoint {
  final Side side;
  final TypeTable types;
  final Channel channel;
  final Courier courier;
  final Strands strands = new Strands();

  private final Schema schema;
  private final Service.Provider services;
  private final Workers workers;
  private final @Nullable Dispatcher[] dispatchers;
  private final Function<Throwable, String> onLoss;
  private @Nullable String whyLost;

  /**
   * Makes an endpoint that does nothing until {@link #start}.
   *
   * @param loader loads this side's classes and generated code
   * @param onLoss runs once when the connection fails, and says why in words
   */
  public Endpoint(
      Side side,
      Transport transport,
      Schema schema,
      ClassLoader loader,
      Service.Provider services,
      Function<Throwable, String> onLoss) {
    this.side = side;
    this.schema = schema;
    this.services = services;
    this.onLoss = onLoss;
    types = new TypeTable(side, schema, loader);
    channel =
        new Channel(
            side, transport, side == Side.ENCLAVE ? schema.maxMessageBytes() : Message.MAX_BYTES);
    courier = new Courier(side, channel);
    workers = new Workers(this, loader);
    dispatchers = new Dispatcher[side == Side.ENCLAVE ? schema.entries().size() : 0];
  }

  public void start() {
    if (!workers.add()) {
      close(new IOException("the system refused to start a thread"));
    }
    if (side == Side.HOST) {
      Releases.start(this);
    }
  }

  public Call begin(int entry) {
    return take(strands.current()).toMake(entry);
  }

  public Call begin(Service service) {
    return begin(service.entry);
  }

  private Call take(Strand strand) {
    Call call = strand.spare;
    strand.spare = null;
    return call != null ? call : new Call(this, strand);
  }

  /** Sends a call and returns its reply, serving on this thread what the peer calls meanwhile. */
  Message exchange(Strand strand, Message request, Message inbox) {
    try {
      if (channel.isClosed()) {
        throw new EOFException("the channel is closed");
      }
      request.address(strand.peer, strand.id);
      courier.send(strand, request, false);
      Message message = courier.receive(strand, inbox);
      for (; message.kind() == Message.CALL; message = courier.receive(strand, inbox)) {
        if (request.entry() < 0 && message.entry() >= 0) {
          // Or a hostile host could re-enter trusted code at any println, under the locks it holds.
          throw new IOException("the peer called back from a service");
        }
        serve(strand, message, false);
      }
      if (strand.peer == 0) {
        strand.dropLane();
      }
      return message;
    } catch (IOException e) {
      throw new EnclaveLostException(close(e), null);
    }
  }

  /**
   * Runs one call and sends its reply.
   *
   * @param thenIdle whether this thread goes on to wait for a new call
   */
  void serve(Strand strand, Message request, boolean thenIdle) throws IOException {
    int caller = request.from();
    if (request.kind() != Message.CALL || caller == 0) {
      throw new IOException("the peer sent a message that is not a call");
    }
    int entry = request.entry();
    int outer = strand.peer;
    Lane lane = strand.lane;
    // What a service of the host's happens to call starts afresh, on another thread inside.
    boolean detached = entry < 0 && side == Side.HOST;
    strand.peer = detached ? 0 : caller;
    strand.lane = detached ? null : lane;
    Call call = take(strand).toServe(request);
    try {
      dispatch(entry, call);
    } catch (Throwable e) {
      call.fail(e);
    }
    strand.peer = outer;
    if (detached) {
      strand.lane = lane;
    }
    call.out.address(caller, strand.id);
    courier.send(strand, call.out, thenIdle);
    call.end();
  }

  private void dispatch(int entry, Call call) throws Throwable {
    if (entry >= 0 && entry < dispatchers.length) {
      dispatcher(entry).dispatch(entry, call);
    } else if (entry == Service.RELEASE.entry) {
      Releases.serve(types.exports(), call);
    } else {
      services.serve(Service.of(entry), call);
    }
  }

  private Dispatcher dispatcher(int entry) throws ReflectiveOperationException {
    Dispatcher known = dispatchers[entry];
    if (known == null) {
      Class<?> generated = types.load(schema.entries().get(entry).dispatcherClass());
      known = (Dispatcher) generated.getConstructor().newInstance();
      dispatchers[entry] = known;
    }
    return known;
  }

  void refuse(Strand strand, Message request, String reason) throws IOException {
    Call call = take(strand).toServe(request);
    call.fail(new Refusal(reason));
    call.out.address(request.from(), strand.id);
    channel.send(call.out);
    call.end();
  }

  String nameOf(int entry) {
    return entry < 0 ? Service.of(entry).name() : schema.entries().get(entry).name();
  }

  /** Ends the connection, fails every pending call, and returns why it ended first. */
  synchronized String close(Throwable cause) {
    if (whyLost == null) {
      whyLost = onLoss.apply(cause);
      channel.close();
      strands.wakeAll();
    }
    return whyLost;
  }
}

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
import dev.cleave.boundary.handle.Origin;
import dev.cleave.boundary.types.References;
import java.io.EOFException;
import java.io.IOException;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** One side of a connection: makes calls to the peer and serves the peer's. Safe for any thread. */
public final class Endpoint implements Origin {
  public static final String WORKER_NAME = "cleave-worker";

  /** Not a compile-time constant, so that using it takes no memory when the heap is full. */
  private static final String ENDED = "The connection ended.".strip();

  final Side side;
  final TypeTable types;
  final Channel channel;
  final Courier courier;
  final Garbage garbage;
  final Strands strands;
  final Interrupts interrupts = new Interrupts(this);

  private final Schema schema;
  private final Owner owner;
  private final Workers workers;
  private final @Nullable Dispatcher[] dispatchers;
  private @Nullable String whyLost;

  /** Replaced whenever a thread that runs no call has a fault. */
  private volatile @Nullable Refusal strayFault;

  /**
   * Makes an endpoint that does nothing until {@link #start}. The loader has this side's classes.
   */
  public Endpoint(Side side, Transport transport, Schema schema, ClassLoader loader, Owner owner) {
    this(
        side,
        transport,
        schema,
        loader,
        owner,
        new LeastWaste(Runtime.getRuntime().availableProcessors(), System.nanoTime()));
  }

  /** For measuring the scheduler against others. */
  public Endpoint(
      Side side,
      Transport transport,
      Schema schema,
      ClassLoader loader,
      Owner owner,
      Scheduler scheduler) {
    this.side = side;
    this.schema = schema;
    this.owner = owner;
    strands = new Strands(side);
    types = new TypeTable(side, schema, loader, this);
    channel = new Channel(side, transport, types.limits().messageBytes());
    courier = new Courier(this, channel);
    garbage = new Garbage(this);
    workers = new Workers(this, loader, scheduler);
    dispatchers = new Dispatcher[schema.entries().size()];
  }

  public void start() {
    if (!workers.add(1)) {
      close(new IOException("the system refused to start a thread"));
    }
    garbage.start();
  }

  public TypeTable types() {
    return types;
  }

  /** The group of the workers, and of the threads that the calls they run have started. */
  public ThreadGroup threads() {
    return workers.group;
  }

  public Call begin(int entry) {
    if (side == Side.HOST && entry >= 0) {
      garbage.beforeCallingIn();
    }
    return take(strands.current()).toMake(entry);
  }

  public Call begin(Service service) {
    return begin(service.entry);
  }

  @Override
  public long handleOf(Object another) {
    return owner.handleOf(another);
  }

  /** It must come before the first call. */
  public void stopSpinning() {
    workers.maySpin = false;
  }

  public boolean isClosed() {
    return channel.isClosed();
  }

  public boolean runsCalls() {
    return strands.runCalls();
  }

  /** Frees the object behind a proxy at once. Any other object is ignored. */
  public void release(Object proxy) {
    garbage.release(References.take(types, proxy));
  }

  /**
   * Fails this thread's call when it ends, whatever it returns. From a thread that runs no call,
   * such as a pool's, it interrupts and fails all calls in progress, and returns false.
   */
  public boolean failCall(String why) {
    Strand strand = strands.current();
    if (strand.depth == 0) {
      strayFault = new Refusal(why);
      // One of them may be waiting for this thread, which is likely to end now.
      strands.interruptCalls();
    } else if (strand.fault == null) {
      strand.fault = new Refusal(why);
    }
    return strand.depth > 0;
  }

  /** A constructor has just called its superclass's. See {@link Birth}. */
  public void born(Object made) {
    strands.current().birth.announce(this, made);
  }

  private Call take(Strand strand) {
    Call call = strand.spare;
    strand.spare = null;
    return call != null ? call : new Call(this, strand);
  }

  /**
   * Sends a call and returns its reply, serving on this thread what the peer calls meanwhile. The
   * thread's interrupt status travels with each message, as only one side runs at a time.
   */
  Message exchange(Strand strand, Message request, Message inbox) {
    int entry = request.entry();
    boolean service = entry < 0;
    boolean interrupted = !service && Thread.interrupted();
    long begun = service ? 0 : owner.begun(entry);
    if (strand.serving == 0) {
      strand.untimed = true;
      strand.timeout = null;
    }
    try {
      if (channel.isClosed()) {
        strand.pin[0] = null;
        throw new EnclaveLostException(close(new EOFException()), null, false);
      }
      request.address(
          strand.peer,
          strand.id,
          (interrupted ? Message.INTERRUPTED : 0) | (strand.virtual ? Message.VIRTUAL : 0),
          0);
      courier.send(strand, request, false);
      Message message = courier.receive(strand, inbox, !service);
      if (strand.rangAt != 0 && side == Side.HOST) {
        measureHandoff(strand, request, message);
      }
      for (; message.kind() == Message.CALL; message = courier.receive(strand, inbox, !service)) {
        if (service && message.entry() >= 0) {
          // Or a hostile host could re-enter trusted code at any println, under the locks it holds.
          throw new IOException("the peer called back from a service");
        }
        serve(strand, message, false, 0);
      }
      interrupted = !service && message.has(Message.INTERRUPTED);
      if (strand.peer == 0) {
        strand.dropLane();
      } else {
        strand.lendLane();
      }
      if (!service) {
        owner.ended(entry, begun, request.size() + message.size());
      }
      return message;
    } catch (IOException | VirtualMachineError e) {
      // Halfway through a conversation, the two sides cannot be brought back in step.
      throw new EnclaveLostException(close(e), null);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Nullable Timeout timeoutOf(Strand strand) {
    if (strand.untimed) {
      strand.untimed = false;
      strand.timeout = owner.timeout();
    }
    return strand.timeout;
  }

  private void measureHandoff(Strand strand, Message request, Message reply) {
    if (reply.kind() == Message.RETURN
        && request.to() == 0
        && Lane.fits(request)
        && Lane.fits(reply)
        && reply.runMicros() < Character.MAX_VALUE) {
      channel.recordHandoff(System.nanoTime() - strand.rangAt - 1000L * reply.runMicros());
    }
  }

  /**
   * Runs one call and sends its reply.
   *
   * @param thenIdle whether this thread goes on to wait for a new call
   * @param wokeAt when this worker woke to the call, or 0 if it was spinning or is in a call
   *     already
   */
  void serve(Strand strand, Message request, boolean thenIdle, long wokeAt) throws IOException {
    int caller = request.from();
    if (request.kind() != Message.CALL || caller == 0) {
      throw new IOException("the peer sent a message that is not a call");
    }
    int outer = strand.peer;
    strand.lendLane();
    Call call = take(strand).toServe(request);
    int flags = 0;
    strand.serving++;
    if (request.entry() >= 0) {
      strand.peer = caller;
      int stoodFor = strand.standFor(caller);
      Refusal stray = strayFault;
      runEntry(strand, request, call, wokeAt != 0, stray);
      strand.stopStandingFor(caller, stoodFor);
      // The interrupt that a stray fault causes is not the caller's.
      boolean interrupted =
          Thread.interrupted()
              && (Objects.equals(stray, strayFault) || request.has(Message.INTERRUPTED));
      flags = interrupted ? Message.INTERRUPTED : 0;
    } else {
      runService(strand, request.entry(), call);
    }
    strand.serving--;
    strand.peer = outer;
    Timeout timeout = strand.timeout;
    if (timeout != null) {
      timeout.requireOpen();
    }
    call.out.address(
        caller, strand.id, flags, wokeAt == 0 ? 0 : (System.nanoTime() - wokeAt) / 1000);
    courier.send(strand, call.out, thenIdle);
    call.end();
  }

  private void runEntry(
      Strand strand, Message request, Call call, boolean fromRing, @Nullable Refusal stray) {
    int entry = request.entry();
    Refusal outerFault = strand.fault;
    strand.fault = null;
    strand.depth++;
    Endpoint outer = strand.visit.endpoint;
    strand.visit.endpoint = this;
    try {
      // A parked virtual thread's stack moves to the heap, where nothing else would end a runaway
      // recursion.
      if (strand.virtual && strand.depth > types.limits().virtualThreads() / 2 + 1) {
        throw new StackOverflowError();
      }
      if (fromRing) {
        interrupts.enter(request.from(), strand);
      }
      Dispatcher dispatcher = dispatcher(entry);
      String objection = owner.objection(entry, strand.depth > 1);
      if (objection != null) {
        call.turnAway(objection);
        strand.fault = outerFault;
        return;
      }
      garbage.beforeCall();
      if (request.has(Message.INTERRUPTED)) {
        Thread.currentThread().interrupt();
      }
      long begun = owner.begun(entry);
      try {
        dispatcher.dispatch(entry, call);
      } finally {
        owner.ended(entry, begun, request.size() + call.out.size());
      }
    } catch (Throwable e) {
      call.fail(e);
      report(entry, e);
    } finally {
      strand.visit.endpoint = outer;
      strand.depth--;
    }
    Refusal fault =
        strand.fault != null ? strand.fault : Objects.equals(stray, strayFault) ? null : strayFault;
    strand.fault = outerFault;
    if (fault != null) {
      call.fail(fault);
    }
  }

  private void report(int entry, Throwable failure) {
    try {
      owner.failed(entry, failure);
    } catch (RuntimeException | Error e) {
      // The reply is ready, and matters more.
    }
  }

  /**
   * What a service happens to call, as through the host's own {@code System.out}, starts afresh.
   */
  private void runService(Strand strand, int entry, Call call) {
    Lane lane = strand.lane;
    int ticket = strand.ticket;
    strand.peer = 0;
    strand.lane = null;
    strand.ticket = 0;
    // It has no deadline, since it could not be given up apart from the call around it.
    Timeout timeout = timeoutOf(strand);
    strand.timeout = null;
    try {
      Service service = Service.of(entry);
      switch (service) {
        case RELEASE -> garbage.serveRelease(call);
        case COLLECT -> garbage.serveCollect(call);
        case INTERRUPT -> interrupts.serve(call);
        case BORN -> strand.birth.serve(types, call);
        case STOP_SPINNING -> stopSpinning();
        default -> owner.serve(service, call);
      }
    } catch (Throwable e) {
      call.fail(e);
    }
    strand.lane = lane;
    strand.ticket = ticket;
    strand.timeout = timeout;
  }

  private Dispatcher dispatcher(int entry) throws ReflectiveOperationException {
    Dispatcher known = entry < dispatchers.length ? dispatchers[entry] : null;
    if (known == null) {
      if (entry >= dispatchers.length || schema.entries().get(entry).owner() != side) {
        throw new Refusal("there is no entry " + entry);
      }
      known =
          (Dispatcher)
              types
                  .load(schema.entries().get(entry).dispatcherClass())
                  .getConstructor()
                  .newInstance();
      dispatchers[entry] = known;
    }
    return known;
  }

  void refuse(Strand strand, Message request, Refusal reason) throws IOException {
    Call call = take(strand).toServe(request);
    call.fail(reason);
    call.out.address(
        request.from(), strand.id, request.has(Message.INTERRUPTED) ? Message.INTERRUPTED : 0, 0);
    channel.send(call.out);
    call.end();
  }

  String nameOf(int entry) {
    return entry < 0 ? Service.of(entry).name() : schema.entries().get(entry).name();
  }

  /** For a side that outlives this peer: frees its objects, and inside interrupts its calls. */
  public void abandon() {
    types.exports().close();
    garbage.stop();
    strands.unpinAll();
    if (side == Side.ENCLAVE) {
      strands.interruptCalls();
    }
  }

  /** Ends the connection, fails every pending call, and returns why it ended first. */
  public synchronized String close(Throwable cause) {
    if (whyLost == null) {
      whyLost = ENDED;
      try {
        whyLost = owner.onLoss(cause);
      } finally {
        channel.close();
        strands.wakeAll();
      }
    }
    return whyLost;
  }
}

package dev.cleave.host;

import static java.util.Objects.requireNonNull;

import dev.cleave.EnclaveLostException;
import dev.cleave.StaleHandleException;
import dev.cleave.boundary.Message;
import dev.cleave.boundary.Refusal;
import dev.cleave.boundary.Side;
import dev.cleave.boundary.call.Call;
import dev.cleave.boundary.call.Endpoint;
import dev.cleave.boundary.call.Owner;
import dev.cleave.boundary.call.Service;
import dev.cleave.boundary.call.Timeout;
import dev.cleave.boundary.codec.Schema;
import dev.cleave.boundary.inside.Threads;
import dev.cleave.host.metrics.Meters;
import dev.cleave.internal.Deadlines;
import java.io.PrintStream;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** What the host does for one run of an enclave: printing, ending the program, and timing calls. */
public final class HostOwner implements Owner {
  /** Whoever has started the enclave, or attached to it. */
  public interface Listener {
    /** It comes before the calls in progress fail. */
    void onLoss(HostOwner owner, String why);

    /** Trusted code has shutdown hooks. */
    default void onHooks(HostOwner owner) {}
  }

  private final Backend.Running running;
  private final Meters meters;
  private final long deadlineNanos;
  private final AtomicInteger abandoned = new AtomicInteger();
  private final ReentrantLock rebuilding = new ReentrantLock(true);
  private final Listener listener;
  private volatile @Nullable Thread hook;
  private @Nullable Endpoint endpoint;

  private HostOwner(Backend.Running running, Meters meters, long deadlineNanos, Listener listener) {
    this.deadlineNanos = deadlineNanos;
    this.listener = listener;
    this.running = running;
    this.meters = meters;
  }

  /** Returns once the enclave has answered. Calls have {@code deadlineNanos} by default. */
  public static HostOwner join(
      Backend.Running running,
      Schema schema,
      ClassLoader loader,
      Meters meters,
      long deadlineNanos,
      Listener listener) {
    HostOwner owner = new HostOwner(running, meters, deadlineNanos, listener);
    Endpoint connected = new Endpoint(Side.HOST, running.transport(), schema, loader, owner);
    owner.endpoint = connected;
    connected.start();
    greet(connected);
    if (CpuQuota.applies()) {
      owner.ask(Service.STOP_SPINNING);
    }
    running.ready();
    return owner;
  }

  static void greet(Endpoint enclave) {
    Call hello = enclave.begin(Service.HELLO);
    hello.invoke();
    hello.end();
  }

  public Endpoint endpoint() {
    return requireNonNull(endpoint);
  }

  @Override
  public void serve(Service service, Call call) {
    Message in = call.in();
    switch (service) {
      case PRINT_TEXT -> stream(in).print(in.readString());
      case PRINT_BYTES -> {
        PrintStream stream = stream(in);
        stream.writeBytes(in.readBytes());
        stream.flush();
      }
      case EXIT -> exit(in.readInt(), in.readBoolean());
      case WANT_HOOKS -> listener.onHooks(this);
      case BACK_END -> call.out().writeArray(running.answer(in.readBytes()));
      default -> throw new Refusal("the host does not serve " + service);
    }
  }

  @Override
  public String onLoss(Throwable cause) {
    String why = running.stop(cause);
    endpoint().abandon();
    dropHook();
    listener.onLoss(this, why);
    return why;
  }

  /** Has trusted code's shutdown hooks run with this JVM's. */
  void shareShutdown() {
    Thread added = new Thread(this::runHooks, "cleave-hooks");
    Runtime.getRuntime().addShutdownHook(added);
    hook = added;
  }

  private void dropHook() {
    Thread added = hook;
    try {
      if (added != null) {
        Runtime.getRuntime().removeShutdownHook(added);
      }
    } catch (IllegalStateException shuttingDown) {
      // It finds the enclave gone.
    }
  }

  public void runHooks() {
    ask(Service.RUN_HOOKS);
  }

  @Override
  public @Nullable Timeout timeout() {
    long left = nanosLeft();
    return left == Deadlines.NONE ? null : new Timeout(left, abandoned);
  }

  /** A thread's own deadline takes the place of the setting. */
  private long nanosLeft() {
    return Deadlines.current() != null ? Deadlines.nanosLeft() : deadlineNanos;
  }

  @Override
  public long handleOf(Object origin) {
    if (origin instanceof Singleton singleton) {
      return singleton.handleAt(endpoint(), rebuilding, nanosLeft());
    }
    throw new StaleHandleException(
        "This object was in an enclave that has ended. Make a new one, or mark its class"
            + " @Trusted(singleton = true) to have that done.",
        null);
  }

  @Override
  public long begun(int entry) {
    return meters.begun(entry);
  }

  @Override
  public void ended(int entry, long begun, long bytes) {
    meters.ended(entry, begun, bytes);
  }

  private static PrintStream stream(Message in) {
    return in.readBoolean() ? System.err : System.out;
  }

  private static void exit(int status, boolean halt) {
    if (halt) {
      Runtime.getRuntime().halt(status);
    }
    System.exit(status);
  }

  /** Keeps this JVM alive until neither side has a thread that is no daemon. */
  void keepAlive() {
    ThreadGroup root = Thread.currentThread().getThreadGroup();
    while (root.getParent() != null) {
      root = root.getParent();
    }
    ThreadGroup all = root;
    Runnable keep =
        () -> {
          try {
            while (Threads.joinAll(all) || ask(Service.AWAIT_THREADS)) {
              // A thread that was waited for may have started another.
            }
          } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
          }
        };
    Thread keeper = new Thread(all, keep, "cleave-keeper", 0, false);
    keeper.setDaemon(false);
    keeper.start();
  }

  private boolean ask(Service service) {
    try {
      Call call = endpoint().begin(service);
      call.invoke();
      boolean answer = call.in().remaining() > 0 && call.in().readBoolean();
      call.end();
      return answer;
    } catch (EnclaveLostException e) {
      // Its threads and hooks went with it, and whoever was calling has been told.
      return false;
    }
  }
}

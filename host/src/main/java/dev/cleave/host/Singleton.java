package dev.cleave.host;

import static java.util.Objects.requireNonNull;

import dev.cleave.CallRefusedException;
import dev.cleave.Deadline;
import dev.cleave.DeadlineExceededException;
import dev.cleave.EnclaveException;
import dev.cleave.EnclaveLostException;
import dev.cleave.StaleHandleException;
import dev.cleave.boundary.call.Endpoint;
import dev.cleave.boundary.codec.Members;
import dev.cleave.boundary.types.References;
import dev.cleave.internal.Deadlines;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.lang.reflect.Modifier;
import java.time.temporal.ChronoUnit;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * How a trusted object was made and set up, so that a restarted enclave can make it again. Its
 * proxy holds this in place of an endpoint.
 */
public final class Singleton {
  private record Fields(VarHandle handle, VarHandle origin) {}

  private static final ClassValue<Fields> FIELDS =
      new ClassValue<>() {
        @Override
        protected Fields computeValue(Class<?> proxy) {
          try {
            MethodHandles.Lookup lookup = Members.lookupIn(proxy);
            return new Fields(
                lookup.findVarHandle(proxy, References.HANDLE_FIELD, long.class),
                lookup.findVarHandle(proxy, References.CONNECTION_FIELD, Object.class));
          } catch (ReflectiveOperationException e) {
            throw new IllegalStateException(e);
          }
        }
      };

  private record Binding(Object endpoint, long handle) {}

  /** Its handle is not 0, which marks a proxy whose constructor is still running. */
  private static final Binding UNBOUND = new Binding(new Object(), -1);

  private final Object proxy;
  private final Step maker;

  /** The latest call of each member, in the order of their first. */
  private final Map<String, Step> setup = new LinkedHashMap<>();

  private volatile Binding binding;

  /** What only the rebuilding thread may use, until the setup has been repeated. */
  private @Nullable Binding unfinished;

  /** An older proxy of the same object, which now holds the handle. */
  @SuppressWarnings("UnusedVariable") // It only keeps that proxy alive.
  private @Nullable Object elder;

  private Singleton(Object proxy, Step maker, Binding binding) {
    this.proxy = proxy;
    this.maker = maker;
    this.binding = binding;
  }

  /** For generated code: a constructor or static method has returned a singleton. */
  public static void made(@Nullable Object proxy, Step step) {
    if (proxy != null) {
      Fields fields = FIELDS.get(proxy.getClass());
      if ((Object) fields.origin.get(proxy) instanceof Endpoint endpoint) {
        Binding first = new Binding(endpoint, (long) fields.handle.get(proxy));
        fields.origin.setVolatile(proxy, new Singleton(proxy, step, first));
      }
    }
  }

  /**
   * For generated code: the value of a static final field. A class whose initializer throws has
   * failed for good, so while the enclave cannot answer, this is a proxy that is bound at first
   * use.
   */
  public static @Nullable Object initial(Class<?> holder, String getter) throws Throwable {
    Step step = Step.ofGetter(getter);
    MethodHandle target = step.target(requireNonNull(holder.getClassLoader()), null);
    try {
      return target.invoke();
    } catch (EnclaveException e) {
      Class<?> type = target.type().returnType();
      boolean passing =
          !e.mayHaveRun()
              || e instanceof EnclaveLostException
              || e instanceof DeadlineExceededException;
      if (!passing || Modifier.isAbstract(type.getModifiers())) {
        throw e;
      }
      Object proxy = Members.allocator(type).invoke();
      Fields fields = FIELDS.get(type);
      fields.handle.set(proxy, UNBOUND.handle);
      fields.origin.setVolatile(proxy, new Singleton(proxy, step, UNBOUND));
      return proxy;
    }
  }

  /** For generated code: a container has injected or initialized an object. */
  public static void setUp(Object proxy, Step step) {
    Singleton singleton = behind(proxy);
    if (singleton != null) {
      synchronized (singleton.setup) {
        singleton.setup.put(step.member, step);
      }
    }
  }

  private static @Nullable Singleton behind(Object proxy) {
    return (Object) FIELDS.get(proxy.getClass()).origin.get(proxy) instanceof Singleton found
        ? found
        : null;
  }

  /**
   * All rebuilding for an endpoint takes one lock, as singletons may hold each other.
   *
   * @param nanos how long the caller can wait
   */
  long handleAt(Endpoint endpoint, ReentrantLock rebuilding, long nanos) {
    Binding known = binding;
    if (known.endpoint.equals(endpoint)) {
      return known.handle;
    }
    if (!lock(rebuilding, nanos)) {
      throw late();
    }
    try {
      known = unfinished != null ? unfinished : binding;
      return known.endpoint.equals(endpoint) ? known.handle : rebuild(endpoint);
    } catch (DeadlineExceededException e) {
      if (rebuilding.getHoldCount() == 1) {
        rebuildAtLeisure(endpoint, rebuilding);
      }
      throw late();
    } finally {
      rebuilding.unlock();
    }
  }

  /** An interrupt is kept for the call itself. */
  private static boolean lock(ReentrantLock rebuilding, long nanos) {
    boolean interrupted = false;
    long began = System.nanoTime();
    try {
      while (true) {
        try {
          return rebuilding.tryLock(nanos - (System.nanoTime() - began), TimeUnit.NANOSECONDS);
        } catch (InterruptedException e) {
          interrupted = true;
        }
      }
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private DeadlineExceededException late() {
    return new DeadlineExceededException(
        "The deadline passed while this " + proxy.getClass().getName() + " was being made again.",
        false);
  }

  /** Or an object that takes longer to make than its calls may would never come back. */
  private void rebuildAtLeisure(Endpoint endpoint, ReentrantLock rebuilding) {
    Runnable attempt =
        () -> {
          try (Deadline unused = Deadline.after(ChronoUnit.FOREVER.getDuration())) {
            handleAt(endpoint, rebuilding, Deadlines.NONE);
          } catch (EnclaveException e) {
            // The next call tries again, and is told.
          }
        };
    Thread thread = new Thread(null, attempt, "cleave-rebuild", 0, false);
    thread.setDaemon(true);
    thread.start();
  }

  private long rebuild(Endpoint endpoint) {
    ClassLoader loader = requireNonNull(proxy.getClass().getClassLoader());
    try {
      Object again = maker.repeat(endpoint.types(), loader, null);
      if (again == null || again.getClass() != proxy.getClass()) {
        throw new IllegalStateException("the result is now null, or of another class");
      }
      Singleton fresh = requireNonNull(behind(again));
      Binding made = fresh.binding;
      if (!made.endpoint.equals(endpoint)) {
        throw new EnclaveLostException("The enclave has ended again.", null, false);
      }
      endpoint.types().imports().rebind(made.handle, proxy);
      fresh.elder = proxy;
      unfinished = made;
      List<Step> steps;
      synchronized (setup) {
        steps = List.copyOf(setup.values());
      }
      for (Step step : steps) {
        step.repeat(endpoint.types(), loader, proxy);
      }
      binding = made;
      return made.handle;
    } catch (EnclaveLostException e) {
      throw new EnclaveLostException(String.valueOf(e.getMessage()), e, false);
    } catch (DeadlineExceededException | CallRefusedException passing) {
      throw passing;
    } catch (Throwable e) {
      throw new StaleHandleException(
          "The enclave has restarted, and making this "
              + proxy.getClass().getName()
              + " again failed: "
              + e,
          e);
    } finally {
      unfinished = null;
    }
  }
}

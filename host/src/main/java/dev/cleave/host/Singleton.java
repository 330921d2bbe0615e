package dev.cleave.host;

import java.util.Arrays;
import dev.cleave.EnclaveLostException;
import dev.cleave.boundary.call.Endpoint;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import dev.cleave.boundary.codec.Members;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import org.jspecify.annotations.Nullable;
import java.util.concurrent.locks.ReentrantLock;
import dev.cleave.boundary.types.References;
import dev.cleave.StaleHandleException;
import java.lang.invoke.VarHandle;
import static java.util.Objects.requireNonNull;

/**
 * How a trusted object was made and set up, so that a restarted enclave can make it again. Its proxy
 * holds this in place of an endpoint.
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

  /** A call of a proxy's member, which is written as {@code class name descriptor}. */
  private static final class Step {
    final String member;
    final @Nullable Object[] arguments;
    final int arraysHash;

    Step(String member, @Nullable Object[] arguments) {
      this.member = member;
      this.arguments = arguments;
      arraysHash = hashArrays();
    }

    /** Careful code wipes a key once it has handed it over, and zeros must not pass for it. */
    private int hashArrays() {
      return Arrays.deepHashCode(
          Arrays.stream(arguments)
              .filter(value -> value != null && value.getClass().isArray() && !(value instanceof Object[]))
              .toArray());
    }

    @Nullable Object repeat(Object proxy, boolean onProxy) throws Throwable {
      if (hashArrays() != arraysHash) {
        throw new IllegalStateException("an array that it was given has changed since");
      }
      String[] parts = member.split(" ", 3);
      ClassLoader loader = proxy.getClass().getClassLoader();
      Class<?> holder = Class.forName(parts[0], false, loader);
      MethodType type = MethodType.fromMethodDescriptorString(parts[2], loader);
      MethodHandles.Lookup lookup = Members.lookupIn(holder);
      MethodHandle target =
          onProxy
              ? lookup.findVirtual(holder, parts[1], type).bindTo(proxy)
              : parts[1].equals("<init>")
                  ? lookup.findConstructor(holder, type)
                  : lookup.findStatic(holder, parts[1], type);
      return target.asFixedArity().invokeWithArguments(arguments);
    }
  }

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
  public static void made(@Nullable Object proxy, String member, @Nullable Object[] arguments) {
    if (proxy != null) {
      Fields fields = FIELDS.get(proxy.getClass());
      if ((Object) fields.origin.get(proxy) instanceof Endpoint endpoint) {
        Binding first = new Binding(endpoint, (long) fields.handle.get(proxy));
        fields.origin.setVolatile(proxy, new Singleton(proxy, new Step(member, arguments), first));
      }
    }
  }

  /** For generated code: a container has injected or initialized an object. */
  public static void setUp(Object proxy, String member, @Nullable Object[] arguments) {
    Singleton singleton = behind(proxy);
    if (singleton != null) {
      synchronized (singleton.setup) {
        singleton.setup.put(member, new Step(member, arguments));
      }
    }
  }

  private static @Nullable Singleton behind(Object proxy) {
    return (Object) FIELDS.get(proxy.getClass()).origin.get(proxy) instanceof Singleton found ? found : null;
  }

  /** All rebuilding for an endpoint takes one lock, as singletons may hold each other. */
  long handleAt(Endpoint endpoint, ReentrantLock rebuilding) {
    Binding known = binding;
    if (known.endpoint.equals(endpoint)) {
      return known.handle;
    }
    rebuilding.lock();
    try {
      known = unfinished != null ? unfinished : binding;
      return known.endpoint.equals(endpoint) ? known.handle : rebuild(endpoint);
    } finally {
      rebuilding.unlock();
    }
  }

  private long rebuild(Endpoint endpoint) {
    try {
      Singleton fresh = requireNonNull(behind(requireNonNull(maker.repeat(proxy, false))));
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
        step.repeat(proxy, true);
      }
      binding = made;
      return made.handle;
    } catch (EnclaveLostException e) {
      throw new EnclaveLostException(String.valueOf(e.getMessage()), e, false);
    } catch (Throwable e) {
      throw new StaleHandleException(
          "The enclave has restarted, and making this " + proxy.getClass().getName() + " again failed: " + e, e);
    } finally {
      unfinished = null;
    }
  }
}

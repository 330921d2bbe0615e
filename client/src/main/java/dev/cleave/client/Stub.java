package dev.cleave.client;

import java.lang.invoke.MethodHandles;
import dev.cleave.UnsealException;

import static java.util.Objects.requireNonNull;

import dev.cleave.EnclaveException;
import dev.cleave.boundary.remote.Protocol;
import dev.cleave.boundary.remote.Shape;
import dev.cleave.internal.Packet;
import java.io.IOException;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationHandler;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.HashMap;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Turns the calls of an interface into requests. */
final class Stub implements InvocationHandler {
  private final Line line;
  private final String trustedClass;
  private final Shapes types = new Shapes();

  /** The parameters' and then the result's. */
  private final Map<Method, Shape[]> shapes = new HashMap<>();

  Stub(Line line, Class<?> api, String trustedClass) {
    this.line = line;
    this.trustedClass = trustedClass;
    for (Method method : api.getMethods()) {
      if (Modifier.isAbstract(method.getModifiers())) {
        shapes.put(
            method,
            Stream.concat(
                    Stream.of(method.getGenericParameterTypes()),
                    Stream.of(method.getGenericReturnType()))
                .map(types::of)
                .toArray(Shape[]::new));
      }
    }
  }

  @Override
  @SuppressWarnings("ReferenceEquality")
  public @Nullable Object invoke(Object proxy, Method method, @Nullable Object[] arguments)
      throws Throwable {
    Shape[] known = shapes.get(method);
    if (known != null) {
      return call(method, known, arguments);
    }
    if (method.isDefault()) {
      // InvocationHandler.invokeDefault would refuse an interface that is not public.
      Class<?> api = method.getDeclaringClass();
      return MethodHandles.privateLookupIn(api, MethodHandles.lookup())
          .unreflectSpecial(method, api)
          .asFixedArity()
          .bindTo(proxy)
          .invokeWithArguments(arguments == null ? new Object[0] : arguments);
    }
    return switch (method.getName()) {
      case "equals" -> proxy == arguments[0];
      case "hashCode" -> System.identityHashCode(proxy);
      default -> "the remote entries of " + trustedClass;
    };
  }

  private @Nullable Object call(Method method, Shape[] shapes, @Nullable Object[] arguments)
      throws Throwable {
    Packet request =
        new Packet()
            .text(Protocol.CALL)
            .text(Shape.signature(trustedClass + "#" + method.getName(), shapes));
    try {
      for (int i = 0; i < shapes.length - 1; i++) {
        shapes[i].write(arguments[i], request, types);
      }
      return shapes[shapes.length - 1].read(line.ask(request), types);
    } catch (RemoteEntryException thrown) {
      throw asItself(thrown, method);
    } catch (InvocationTargetException e) {
      throw requireNonNull(e.getCause());
    } catch (IOException | ReflectiveOperationException e) {
      throw new EnclaveException(String.valueOf(e.getMessage()), e);
    }
  }

  private static Throwable asItself(RemoteEntryException thrown, Method method) {
    if (thrown.className().equals(UnsealException.class.getName())) {
      return new UnsealException();
    }
    try {
      Class<?> type = exceptionNamed(thrown.className(), method);
      Constructor<?> constructor = type.getDeclaredConstructor(String.class);
      constructor.trySetAccessible();
      return (Throwable)
          constructor.newInstance(thrown.detail().isEmpty() ? null : thrown.detail());
    } catch (ReflectiveOperationException | ClassCastException cannotBeMade) {
      return thrown;
    }
  }

  private static Class<?> exceptionNamed(String name, Method method) throws ClassNotFoundException {
    for (Class<?> declared : method.getExceptionTypes()) {
      // The client declares exceptions of its own, as it does records.
      if (declared.getName().equals(name)
          || (declared.getClassLoader() != null && declared.getSimpleName().equals(name.replaceFirst(".*[.$]", "")))) {
        return declared;
      }
    }
    if (name.equals(EnclaveException.class.getName())) {
      return EnclaveException.class;
    }
    Class<?> ofJdk = Class.forName(name, false, null);
    return Stream.of(method.getExceptionTypes())
            .anyMatch(declared -> declared.isAssignableFrom(ofJdk))
        ? ofJdk
        : ofJdk.asSubclass(RuntimeException.class);
  }
}

package dev.cleave.shield.internal;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import dev.cleave.shield.Shield;
import dev.cleave.shield.ShieldException;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The {@link Attachments} of a program that was not split, which has no table of them. */
final class Unsplit {
  private static final Map<String, Method> methods = new ConcurrentHashMap<>();

  private Unsplit() {}

  static String parameters(Class<?> shield, String key) {
    Class<?> type = classOf(key);
    if (!key.contains("#")) {
      return "";
    }
    String name = key.substring(key.indexOf('#') + 1);
    String[] accepted = requireNonNull(shield.getAnnotation(Shield.class)).parameters();
    for (String parameters : accepted) {
      for (Method method : type.getMethods()) {
        if (method.getName().equals(name) && parametersOf(method).equals(parameters)) {
          methods.put(key, method);
          return parameters;
        }
      }
    }
    throw new ShieldException(
        type.getName()
            + " has no public method "
            + name
            + " that takes ("
            + String.join(") or (", accepted)
            + ").");
  }

  private static String parametersOf(Method method) {
    return Stream.of(method.getParameterTypes()).map(Class::getTypeName).collect(joining(", "));
  }

  private static Class<?> classOf(String key) {
    String name = key.substring(key.indexOf(' ') + 1).replaceFirst("#.*", "");
    try {
      return Class.forName(name, false, Thread.currentThread().getContextClassLoader());
    } catch (ClassNotFoundException e) {
      throw new ShieldException("There is no class " + name + " for the shield to wrap.");
    }
  }

  static @Nullable Object create(String key) throws Throwable {
    Method method = methods.get(key);
    try {
      return method != null && Modifier.isStatic(method.getModifiers())
          ? null
          : classOf(key).getConstructor().newInstance();
    } catch (InvocationTargetException e) {
      throw requireNonNull(e.getCause());
    }
  }

  static @Nullable Object call(String key, @Nullable Object target, @Nullable Object[] arguments)
      throws Throwable {
    try {
      return requireNonNull(methods.get(key), "a class is attached, and no method")
          .invoke(target, arguments);
    } catch (InvocationTargetException e) {
      throw requireNonNull(e.getCause());
    }
  }
}

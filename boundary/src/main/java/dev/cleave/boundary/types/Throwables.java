package dev.cleave.boundary.types;

import static java.util.Objects.requireNonNull;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.Refusal;
import dev.cleave.boundary.codec.Codec;
import dev.cleave.boundary.codec.Composite;
import dev.cleave.boundary.codec.Members;
import dev.cleave.boundary.codec.TypeTable;
import dev.cleave.boundary.codec.WireType;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;
import java.lang.reflect.Constructor;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collections;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An exception: what its JDK superclass holds, its own fields, its cause and what it suppressed.
 * Stack frames are left behind.
 *
 * <p>It is rebuilt by one constructor of that JDK superclass, fed from getters. The application's
 * constructors are skipped, because they may build the message or have effects.
 */
public final class Throwables extends Composite {
  private final Class<?> javaClass;
  private final Class<?> base;
  private final MethodType signature;
  private final String[] getterNames;
  private final List<MethodHandle> getters = new ArrayList<>();

  /** Made when the first such exception arrives, so a side that only throws it needs none. */
  private volatile @Nullable Constructor<?> constructor;

  private final MethodHandle getCause;
  private final @Nullable Composite fields;

  /**
   * The arguments are: the superclass to use where this JDK lacks the class; the class and
   * descriptor of the constructor; its getters, joined by commas; and the generated codec of the
   * fields, if any.
   */
  public static Codec of(WireType type) throws ReflectiveOperationException {
    List<String> arguments = type.arguments();
    String fieldCodec = arguments.get(4);
    return new Throwables(
        type, fieldCodec.isEmpty() ? null : (Composite) type.create(fieldCodec, "of"));
  }

  private Throwables(WireType type, @Nullable Composite fields)
      throws ReflectiveOperationException {
    super(fields == null ? 0 : fields.scalarBytes(), ANY);
    this.fields = fields;
    List<String> arguments = type.arguments();
    javaClass = loadEither(type.table(), type.name(), arguments.get(0));
    base = type.table().load(arguments.get(1));
    signature = MethodType.fromMethodDescriptorString(arguments.get(2), null);
    getterNames = arguments.get(3).split(",", -1);
    for (String getter : getterNames) {
      getters.add(jdkGetter(getter));
    }
    getCause = jdkGetter("getCause");
  }

  private static Class<?> loadEither(TypeTable table, String name, String fallback) {
    try {
      return table.load(name);
    } catch (Refusal missing) {
      return table.load(fallback);
    }
  }

  /** The JDK's supported way to make an object with a superclass's constructor alone. */
  private Constructor<?> skipTo(Constructor<?> inherited) throws ReflectiveOperationException {
    Class<?> factory = Class.forName("sun.reflect.ReflectionFactory");
    return (Constructor<?>)
        factory
            .getMethod("newConstructorForSerialization", Class.class, Constructor.class)
            .invoke(factory.getMethod("getReflectionFactory").invoke(null), javaClass, inherited);
  }

  /** The JDK's version of a getter. An override would be applied a second time to the copy. */
  private MethodHandle jdkGetter(String name) throws ReflectiveOperationException {
    Class<?> lowest = null;
    Class<?> jdk = javaClass;
    for (; !TypeTable.isJdk(jdk); jdk = requireNonNull(jdk.getSuperclass())) {
      lowest = jdk;
    }
    java.lang.reflect.Method getter = jdk.getMethod(name);
    return lowest == null
        ? MethodHandles.publicLookup().unreflect(getter)
        : Members.lookupIn(lowest)
            .findSpecial(jdk, name, MethodType.methodType(getter.getReturnType()), lowest);
  }

  @Override
  public @Nullable Object[] split(Object value, Message out) {
    try {
      List<@Nullable Object> parts = new ArrayList<>();
      for (MethodHandle getter : getters) {
        parts.add(getter.invoke(value));
      }
      if (fields != null) {
        Collections.addAll(parts, fields.split(value, out));
      }
      parts.add(getCause.invoke(value));
      Collections.addAll(parts, ((Throwable) value).getSuppressed());
      return parts.toArray();
    } catch (Throwable e) {
      throw Members.unchecked(e);
    }
  }

  @Override
  public Object join(@Nullable Object shell, Message in, @Nullable Object[] parts) {
    int causeAt = getters.size() + (fields == null ? 0 : fields.partCount());
    if (parts.length <= causeAt) {
      throw new Refusal("an exception arrived with too few parts");
    }
    try {
      Constructor<?> known = constructor;
      if (known == null) {
        known = skipTo(base.getConstructor(signature.parameterArray()));
        constructor = known;
      }
      Throwable made =
          (Throwable) known.newInstance(Arrays.copyOf(parts, signature.parameterCount()));
      for (int i = signature.parameterCount(); i < getterNames.length; i++) {
        base.getMethod("s" + getterNames[i].substring(1), getters.get(i).type().returnType())
            .invoke(made, parts[i]);
      }
      if (fields != null) {
        fields.join(made, in, Arrays.copyOfRange(parts, getters.size(), causeAt));
      }
      if (parts[causeAt] != null && getCause.invoke(made) == null) {
        made.initCause((Throwable) parts[causeAt]);
      }
      for (int i = causeAt + 1; i < parts.length; i++) {
        made.addSuppressed((Throwable) requireNonNull(parts[i]));
      }
      made.setStackTrace(callerFrames(made.getStackTrace()));
      return made;
    } catch (Throwable e) {
      throw Members.unchecked(e);
    }
  }

  /** Drops the decoder's frames, so that the trace starts at the proxy. */
  private static StackTraceElement[] callerFrames(StackTraceElement[] frames) {
    int first = 0;
    while (first < frames.length && !isBoundary(frames[first])) {
      first++;
    }
    while (first < frames.length && isBoundary(frames[first])) {
      first++;
    }
    return Arrays.copyOfRange(frames, first, frames.length);
  }

  private static boolean isBoundary(StackTraceElement frame) {
    return frame.getClassName().startsWith(Message.class.getPackageName() + ".");
  }
}

package dev.cleave.boundary.track;

import dev.cleave.EnclaveException;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.Modifier;
import java.util.Collection;
import java.util.ConcurrentModificationException;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.atomic.AtomicReference;
import org.jspecify.annotations.Nullable;

/**
 * The secrets in the heap. Instrumented code has a tag, 0 or 1, beside each local and operand, and
 * these methods carry tags into objects and out again.
 */
public final class Taint {
  /** All that is read from the object is secret. */
  public static final int WHOLE = 1;

  /** Some element was secret when it was added. It has a label of its own. */
  public static final int ELEMENTS = 2;

  /** The same for a map's keys. */
  public static final int KEYS = 4;

  private static final int MOST_DEPTH = 8;

  /** It stands for the holder of every static field. */
  private static final Object STATICS = new Object();

  private Taint() {}

  public static int has(@Nullable Object object, int flags) {
    Label label = Labels.find(object);
    return label != null && label.has(flags) ? 1 : 0;
  }

  public static void set(@Nullable Object object, int tag, int flag) {
    if (tag != 0 && object != null) {
      Labels.of(object).set(flag);
    }
  }

  public static int element(@Nullable Object array, int index) {
    Label label = Labels.find(array);
    return label != null && label.hasElement(index) ? 1 : 0;
  }

  /** It comes before the store, which fails if the index is out of range. */
  public static void setElement(@Nullable Object array, int index, int tag) {
    if (tag != 0 && array != null && index >= 0 && index < Array.getLength(array)) {
      Labels.of(array).setElement(index);
    }
  }

  /** Sets a flag on what may be a constant that other code shares. The tag then has to do. */
  public static void setIfOwn(@Nullable Object object, int tag, int flag) {
    if (tag != 0 && !isShared(object)) {
      set(object, tag, flag);
    }
  }

  private static boolean isShared(@Nullable Object object) {
    return object instanceof Enum
        || object instanceof Class
        || (isJdks(object)
            && (object instanceof String
                || (object instanceof Number && object instanceof Comparable)
                || object instanceof Boolean
                || object instanceof Character
                || (object instanceof Optional<?> optional && optional.isEmpty())
                || (object instanceof Collection<?> collection && collection.isEmpty())
                || (object instanceof Map<?, ?> map && map.isEmpty())));
  }

  static boolean isJdks(@Nullable Object object) {
    return object != null && object.getClass().getName().startsWith("java");
  }

  /** Whether the JDK can read a secret from the object without calling the program's code. */
  public static int deep(@Nullable Object object) {
    try {
      return isSecret(object, 0) ? 1 : 0;
    } catch (ConcurrentModificationException unknown) {
      return 1;
    }
  }

  private static boolean isSecret(@Nullable Object object, int depth) {
    Label label = Labels.find(object);
    if (label != null && label.has(WHOLE)) {
      return !Tracker.current().hasReleased(object);
    } else if (object == null || object instanceof String || object instanceof byte[]) {
      return false;
    }
    @Nullable Object[] parts = parts(object);
    if (parts == null) {
      return label != null && label.has(ELEMENTS | KEYS);
    }
    for (Object part : parts) {
      if (depth == MOST_DEPTH || isSecret(part, depth + 1)) {
        return !Tracker.current().hasReleased(object);
      }
    }
    return false;
  }

  private static @Nullable Object @Nullable [] parts(Object object) {
    if (object instanceof Object[] array) {
      return array;
    } else if (object instanceof Throwable thrown) {
      return new @Nullable Object[] {thrown.getCause()};
    } else if (!isJdks(object)) {
      return null;
    } else if (object instanceof Collection<?> collection) {
      return collection.toArray();
    } else if (object instanceof Map<?, ?> map) {
      return map.entrySet().toArray();
    } else if (object instanceof Map.Entry<?, ?> entry) {
      return new @Nullable Object[] {entry.getKey(), entry.getValue()};
    } else if (object instanceof Optional<?> optional) {
      return new @Nullable Object[] {optional.orElse(null)};
    } else if (object instanceof AtomicReference<?> reference) {
      return new @Nullable Object[] {reference.get()};
    }
    return null;
  }

  /**
   * Returns what to put in a container in place of a tagged value: one with a label, and a copy if
   * other code may share the original.
   */
  @SuppressWarnings({"removal", "deprecation", "BoxedPrimitiveConstructor"})
  public static @Nullable Object carry(@Nullable Object value, int tag) {
    if (tag == 0 || lost(value, tag) != 0) {
      return value;
    }
    Object own = value;
    if (value instanceof String text) {
      own = new String(text);
    } else if (value instanceof Integer number) {
      own = new Integer(number);
    } else if (value instanceof Long number) {
      own = new Long(number);
    }
    set(own, tag, WHOLE);
    return own;
  }

  /**
   * The tag that {@link #carry} cannot keep with the value, and so falls on the whole container.
   */
  public static int lost(@Nullable Object value, int tag) {
    if (tag == 0 || value instanceof String || value instanceof Integer || value instanceof Long) {
      return 0;
    }
    return value == null || value instanceof Enum || isJdks(value) ? 1 : 0;
  }

  /** The two objects share their bytes, as a buffer and its array do. */
  public static void link(@Nullable Object wrapper, @Nullable Object wrapped) {
    if (wrapper != null && wrapped != null && !(wrapped instanceof String)) {
      Labels.of(wrapper).share(Labels.of(wrapped));
    }
  }

  /** Without a holder, the field is static. */
  public static int field(@Nullable Object holder, String name) {
    Label label = Labels.find(holder == null ? STATICS : holder);
    return label != null && (label.hasField(name) || label.has(WHOLE)) ? 1 : 0;
  }

  public static void setField(@Nullable Object holder, int tag, String name) {
    Object owner = holder == null ? STATICS : holder;
    Label label = tag == 0 ? Labels.find(owner) : Labels.of(owner);
    if (label != null) {
      label.setField(name, tag != 0);
    }
  }

  /** After {@code clone}. */
  public static void copyFields(Object copy, Object original) {
    Label label = Labels.find(original);
    if (label != null && label.hasAnyField()) {
      Labels.of(copy).takeFields(label);
    }
  }

  /** The tag of what reflection has read. Only a {@code Field} says which field that is. */
  public static int reflected(Object member, @Nullable Object holder, String marked) {
    if (!(member instanceof Field field)) {
      return 1;
    }
    String name = nameOf(field);
    return marked.contains(";" + name + ";") ? 1 : field(holder, name) | field(null, name);
  }

  private static String nameOf(Field field) {
    return (field.getDeclaringClass().getName() + "." + field.getName()).intern();
  }

  public static void setReflected(Object member, @Nullable Object holder, int tag) {
    if (tag != 0 && member instanceof Field field) {
      boolean isStatic = Modifier.isStatic(field.getModifiers());
      setField(isStatic ? null : holder, tag, nameOf(field));
    } else {
      set(holder == null ? STATICS : holder, tag, WHOLE);
    }
  }

  /** Comes before an exit that is not a call across. */
  public static void check(int tag, String exit) {
    if (tag != 0) {
      throw new EnclaveException("The call failed: " + Guard.reason(exit) + ".");
    }
  }
}

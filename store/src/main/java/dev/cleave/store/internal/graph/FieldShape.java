package dev.cleave.store.internal.graph;

import static java.util.Objects.requireNonNull;

import dev.cleave.store.StoreException;
import java.lang.reflect.Array;
import java.lang.reflect.Constructor;
import java.lang.reflect.Field;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.lang.reflect.RecordComponent;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A class or a record of the application. Its fields are matched by name. */
final class FieldShape extends Shape {
  private final Class<?> type;

  /** In the order of the parts. One that the class no longer has is null. */
  private final @Nullable Field[] fields;

  private final List<String> names;
  private final Maker maker;

  /** Takes a record's components, or nothing. */
  private interface Maker {
    Object make(@Nullable Object[] components) throws ReflectiveOperationException;
  }

  FieldShape(Class<?> type) {
    super(type.getName());
    this.type = type;
    Map<String, Field> found = new LinkedHashMap<>();
    collect(type, found);
    for (RecordComponent component :
        type.isRecord() ? type.getRecordComponents() : new RecordComponent[0]) {
      // Into the constructor's order.
      found.put(component.getName(), found.remove(component.getName()));
    }
    names = List.copyOf(found.keySet());
    fields = found.values().toArray(new Field[0]);
    maker = type.isRecord() ? canonical(type) : allocator(type);
  }

  /** A field that hides an inherited one has its class in its name. */
  private void collect(Class<?> at, Map<String, Field> found) {
    if (at == Object.class || at == Record.class) {
      return;
    }
    if (at.isHidden() || at.getName().startsWith("java.")) {
      throw refusal(
          type,
          "it is a lambda, or it is or extends a class of the JDK that a mirror does not know");
    }
    collect(at.getSuperclass(), found);
    for (Field field : at.getDeclaredFields()) {
      if ((field.getModifiers() & (Modifier.STATIC | Modifier.TRANSIENT)) == 0) {
        if (!field.trySetAccessible()) {
          throw refusal(type, "its module does not open it");
        }
        String own = field.getName();
        found.put(found.containsKey(own) ? at.getName() + "." + own : own, field);
      }
    }
  }

  /** Reflection would round a whole number for a field that has become floating point. */
  private @Nullable Object fitting(Field field, @Nullable Object part) {
    if ((part instanceof Long || part instanceof Integer)
        && (field.getType() == float.class || field.getType() == double.class)) {
      throw changed(field);
    }
    return part;
  }

  private StoreException changed(Field field) {
    return unfit(
        "another type in "
            + name
            + "."
            + field.getName()
            + ". Give a field a new name when its type changes");
  }

  private FieldShape(FieldShape current, List<String> stored) {
    super(current.name);
    type = current.type;
    maker = current.maker;
    names = stored;
    fields = new Field[stored.size()];
    for (int i = 0; i < fields.length; i++) {
      int index = current.names.indexOf(stored.get(i));
      fields[i] = index < 0 ? null : current.fields[index];
    }
  }

  static IllegalArgumentException refusal(Class<?> type, String why) {
    return new IllegalArgumentException(
        "A "
            + type.getName()
            + " cannot be stored: "
            + why
            + ". Mark the field that holds it transient, or keep its state in a class of your"
            + " own.");
  }

  private static Maker canonical(Class<?> type) {
    RecordComponent[] components = type.getRecordComponents();
    Class<?>[] types = new Class<?>[components.length];
    for (int i = 0; i < types.length; i++) {
      types[i] = components[i].getType();
    }
    try {
      Constructor<?> constructor = type.getDeclaredConstructor(types);
      constructor.setAccessible(true);
      return constructor::newInstance;
    } catch (NoSuchMethodException e) {
      throw refusal(type, "it has lost its canonical constructor");
    }
  }

  /** The JDK has no other way to make an object without running its code. */
  private static Maker allocator(Class<?> type) {
    try {
      Class<?> unsafe = Class.forName("sun.misc.Unsafe");
      Field instance = unsafe.getDeclaredField("theUnsafe");
      instance.setAccessible(true);
      Method allocate = unsafe.getMethod("allocateInstance", Class.class);
      return none -> allocate.invoke(instance.get(null), type);
    } catch (ReflectiveOperationException e) {
      throw refusal(type, "this Java lacks the module jdk.unsupported");
    }
  }

  @Override
  List<String> fields() {
    return names;
  }

  @Override
  Shape readingFields(List<String> stored) {
    return new FieldShape(this, stored);
  }

  @Override
  @Nullable Object[] parts(Object object) {
    @Nullable Object[] parts = new Object[fields.length];
    try {
      for (int i = 0; i < parts.length; i++) {
        parts[i] = requireNonNull(fields[i]).get(object);
      }
    } catch (IllegalAccessException e) {
      throw refusal(type, "its fields cannot be read");
    }
    return parts;
  }

  @Override
  @Nullable Object allocate(int parts) {
    return type.isRecord() ? null : make(new Object[0]);
  }

  private Object make(@Nullable Object[] components) {
    try {
      return maker.make(components);
    } catch (ReflectiveOperationException | IllegalArgumentException e) {
      // The cause might quote the data.
      throw unfit("a " + name + " that this version of it cannot be made from");
    }
  }

  @Override
  boolean takesSingleParts() {
    return !type.isRecord();
  }

  @Override
  void set(Object object, int index, @Nullable Object part) {
    Field field = fields[index];
    if (field == null) {
      return;
    }
    try {
      field.set(object, fitting(field, part));
    } catch (IllegalAccessException | IllegalArgumentException e) {
      throw changed(field);
    }
  }

  @Override
  Object finish(@Nullable Object allocated, @Nullable Object[] parts) {
    if (allocated != null) {
      for (int i = 0; i < parts.length; i++) {
        set(allocated, i, parts[i]);
      }
      return allocated;
    }
    FieldShape current = (FieldShape) of(type);
    @Nullable Object[] components = new Object[current.fields.length];
    for (int i = 0; i < components.length; i++) {
      int index = names.indexOf(current.names.get(i));
      Field field = requireNonNull(current.fields[i]);
      components[i] = index >= 0 ? fitting(field, parts[index]) : zero(field.getType());
    }
    return make(components);
  }

  private static @Nullable Object zero(Class<?> type) {
    return Array.get(Array.newInstance(type, 1), 0);
  }
}

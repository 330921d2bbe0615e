package dev.cleave.client;

import static java.util.stream.Collectors.joining;

import dev.cleave.boundary.remote.Shape;
import java.lang.reflect.Constructor;
import java.lang.reflect.ParameterizedType;
import java.lang.reflect.RecordComponent;
import java.lang.reflect.Type;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Describes the client's own types, and makes and takes apart its records and enums. */
final class Shapes implements Shape.Classes {
  private final List<Class<?>> classes = new ArrayList<>();
  private final Set<Class<?>> enclosing = new HashSet<>();

  Shape of(Type type) {
    if (Shape.SIMPLE.contains(type.getTypeName())) {
      return Shape.simple(type.getTypeName());
    }
    if (type instanceof ParameterizedType list && list.getRawType() == List.class) {
      return Shape.list(of(list.getActualTypeArguments()[0]));
    }
    if (type instanceof Class<?> named && named.isEnum()) {
      return Shape.constant(number(named));
    }
    if (type instanceof Class<?> named && named.isRecord() && enclosing.add(named)) {
      List<RecordComponent> components = List.of(named.getRecordComponents());
      Shape[] parts =
          components.stream().map(each -> of(each.getGenericType())).toArray(Shape[]::new);
      enclosing.remove(named);
      return Shape.record(
          number(named),
          components.stream().map(RecordComponent::getName).collect(joining(",")),
          parts);
    }
    throw new IllegalArgumentException(
        "A remote entry cannot take or return "
            + type.getTypeName()
            + ". Use primitives, String, byte[], and lists, enums and records of those.");
  }

  private int number(Class<?> type) {
    classes.add(type);
    return classes.size() - 1;
  }

  @Override
  public Object make(int number, @Nullable Object[] parts) throws ReflectiveOperationException {
    Class<?> type = classes.get(number);
    if (type.isEnum()) {
      return Stream.of(type.getEnumConstants())
          .filter(constant -> ((Enum<?>) constant).name().equals(parts[0]))
          .findFirst()
          .orElseThrow(() -> new NoSuchFieldException(type.getName() + " has no " + parts[0]));
    }
    Constructor<?> canonical =
        type.getDeclaredConstructor(
            Stream.of(type.getRecordComponents())
                .map(RecordComponent::getType)
                .toArray(Class<?>[]::new));
    canonical.setAccessible(true);
    return canonical.newInstance(parts);
  }

  @Override
  public @Nullable Object[] split(int number, Object record) throws ReflectiveOperationException {
    RecordComponent[] components = classes.get(number).getRecordComponents();
    @Nullable Object[] parts = new Object[components.length];
    for (int i = 0; i < parts.length; i++) {
      components[i].getAccessor().setAccessible(true);
      parts[i] = components[i].getAccessor().invoke(record);
    }
    return parts;
  }
}

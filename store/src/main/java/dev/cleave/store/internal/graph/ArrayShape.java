package dev.cleave.store.internal.graph;

import static java.util.Objects.requireNonNull;

import java.lang.reflect.Array;
import org.jspecify.annotations.Nullable;

/** An array. One of primitives is written in bulk and has no parts. */
final class ArrayShape extends Shape {
  final @Nullable Primitive primitive;
  private final Class<?> element;

  ArrayShape(Class<?> type) {
    super(type.getName());
    primitive = Primitive.of(type);
    element = type.getComponentType();
  }

  @Override
  @Nullable Object[] parts(Object object) {
    return (Object[]) object;
  }

  @Override
  Object allocate(int parts) {
    return Array.newInstance(element, parts);
  }

  @Override
  Object finish(@Nullable Object allocated, @Nullable Object[] parts) {
    try {
      System.arraycopy(parts, 0, requireNonNull(allocated), 0, parts.length);
    } catch (ArrayStoreException e) {
      throw unfit("an array of " + element.getName() + " with what no longer is one");
    }
    return allocated;
  }
}

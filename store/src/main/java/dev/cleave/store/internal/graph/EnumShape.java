package dev.cleave.store.internal.graph;

import org.jspecify.annotations.Nullable;

/** A constant, by its name. */
final class EnumShape extends Shape {
  private final Class<?> type;

  EnumShape(Class<?> type) {
    super(type.getName());
    this.type = type;
  }

  @Override
  @Nullable Object[] parts(Object object) {
    return new Object[] {((Enum<?>) object).name()};
  }

  @Override
  @Nullable Object allocate(int parts) {
    return null;
  }

  @Override
  Object finish(@Nullable Object allocated, @Nullable Object[] parts) {
    for (Object constant : type.getEnumConstants()) {
      if (((Enum<?>) constant).name().equals(parts[0])) {
        return constant;
      }
    }
    throw unfit("a constant that " + name + " no longer has");
  }
}

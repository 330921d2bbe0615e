package dev.cleave.store.internal.graph;

import dev.cleave.store.StoreException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the objects of one class come apart and go together. */
abstract class Shape {
  private static final ClassValue<Shape> OF_CLASS =
      new ClassValue<>() {
        @Override
        protected Shape computeValue(Class<?> type) {
          if (type.isArray()) {
            return new ArrayShape(type);
          }
          Shape container = Containers.of(type);
          return container != null
              ? container
              : type.isEnum() ? new EnumShape(type) : new FieldShape(type);
        }
      };

  /** A class's, or one that {@link Containers} gives. */
  final String name;

  Shape(String name) {
    this.name = name;
  }

  static Shape of(Object object) {
    return of(
        object instanceof Enum<?> constant ? constant.getDeclaringClass() : object.getClass());
  }

  static Shape of(Class<?> type) {
    return OF_CLASS.get(type);
  }

  /** For what was stored and does not suit this version of the program. */
  static StoreException unfit(String what) {
    return new StoreException(
        StoreException.Reason.UNREADABLE, "The store holds " + what + ". It is left as it was.");
  }

  /** The names of the parts, where they are fields. */
  List<String> fields() {
    return List.of();
  }

  /** This shape, for parts that were written under those names. */
  Shape readingFields(List<String> stored) {
    return this;
  }

  abstract @Nullable Object[] parts(Object object);

  /** Returns null if the object can only be made from its parts. */
  abstract @Nullable Object allocate(int parts);

  /** Whether {@link #set} works, so that an object need not wait for all its parts. */
  boolean takesSingleParts() {
    return false;
  }

  void set(Object object, int index, @Nullable Object part) {}

  /** Whether finishing calls the {@code hashCode} or {@code compareTo} of parts. */
  boolean comparesParts() {
    return false;
  }

  /** Whether such an object still finds each of its keys. */
  boolean holdsAll(Object object, @Nullable Object[] parts) {
    return true;
  }

  /** Fills what {@link #allocate} gave, or makes the object. */
  abstract Object finish(@Nullable Object allocated, @Nullable Object[] parts);
}

package dev.cleave.boundary.types;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.codec.Composite;
import java.util.Comparator;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A sorted collection or map. Its first part is the comparator, and one scalar says whether that is
 * null. In natural order it can exist before its elements, and so be part of any cycle.
 */
abstract class Ordered extends Composite {
  private final Function<@Nullable Comparator<Object>, Object> empty;

  Ordered(Function<@Nullable Comparator<Object>, Object> empty) {
    super(1, ANY);
    this.empty = empty;
  }

  abstract @Nullable Comparator<?> comparator(Object value);

  abstract @Nullable Object[] elements(Object value);

  /** Replaces the contents with all parts but the first. */
  abstract Object fill(Object target, @Nullable Object[] parts);

  @Override
  public @Nullable Object[] split(Object value, Message out) {
    Comparator<?> comparator = comparator(value);
    out.writeBoolean(comparator == null);
    return CollectionCodecs.prepend(comparator, elements(value));
  }

  @Override
  public @Nullable Object allocate(Message in, int parts) {
    return in.readBoolean() ? empty.apply(null) : null;
  }

  @Override
  @SuppressWarnings("unchecked")
  public Object join(@Nullable Object shell, Message in, @Nullable Object[] parts) {
    return fill(shell != null ? shell : empty.apply((Comparator<Object>) parts[0]), parts);
  }

  @Override
  public boolean isKeyed() {
    return true;
  }
}

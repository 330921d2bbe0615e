package dev.cleave.store;

import static java.util.Objects.requireNonNull;

import java.util.Iterator;
import java.util.NoSuchElementException;
import java.util.function.Consumer;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Steps through a table by looking each element up from the one before, and so holds no page. */
final class Cursor<T> implements Iterator<T> {
  private final Function<T, @Nullable T> successor;
  private final Consumer<T> remover;
  private @Nullable T next;

  /** The last that was returned. */
  private @Nullable T last;

  private boolean removable;

  Cursor(@Nullable T first, Function<T, @Nullable T> successor, Consumer<T> remover) {
    next = first;
    this.successor = successor;
    this.remover = remover;
  }

  @Override
  public boolean hasNext() {
    if (next == null && last != null) {
      next = successor.apply(last);
    }
    return next != null;
  }

  @Override
  public T next() {
    if (!hasNext()) {
      throw new NoSuchElementException();
    }
    last = requireNonNull(next);
    next = null;
    removable = true;
    return last;
  }

  @Override
  public void remove() {
    if (!removable) {
      throw new IllegalStateException();
    }
    remover.accept(requireNonNull(last));
    removable = false;
  }
}

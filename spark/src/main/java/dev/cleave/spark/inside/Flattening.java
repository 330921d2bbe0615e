package dev.cleave.spark.inside;

import java.util.Collections;
import java.util.Iterator;
import org.jspecify.annotations.Nullable;

/** Spark has one interface for {@code mapPartitions} and {@code flatMap}. This runs either. */
final class Flattening {
  interface Function {
    Iterator<?> call(@Nullable Object argument) throws Exception;
  }

  private Flattening() {}

  /** A function of elements fails to cast an iterator before any of its own code runs. */
  static Iterator<?> of(Function function, Iterator<?> input, Step step) throws Exception {
    Watched whole = new Watched(input);
    try {
      return function.call(whole);
    } catch (ClassCastException e) {
      if (whole.touched) {
        throw e;
      }
    }
    return new Source() {
      private Iterator<?> current = Collections.emptyIterator();

      @Override
      @Nullable Object read() {
        try {
          while (!current.hasNext()) {
            if (!input.hasNext()) {
              return END;
            }
            current = function.call(input.next());
          }
          return current.next();
        } catch (Throwable thrown) {
          throw step.conceal(thrown);
        }
      }
    };
  }

  private static final class Watched implements Iterator<@Nullable Object> {
    private final Iterator<?> input;
    private boolean touched;

    Watched(Iterator<?> input) {
      this.input = input;
    }

    @Override
    public boolean hasNext() {
      touched = true;
      return input.hasNext();
    }

    @Override
    public @Nullable Object next() {
      touched = true;
      return input.next();
    }
  }
}

package dev.cleave.spark.inside;

import dev.cleave.shield.ShieldException;
import dev.cleave.shield.Shielded;
import java.util.Iterator;
import org.apache.spark.api.java.function.FilterFunction;
import org.apache.spark.api.java.function.FlatMapFunction;
import org.apache.spark.api.java.function.Function;
import org.apache.spark.api.java.function.Function2;
import org.apache.spark.api.java.function.PairFlatMapFunction;
import org.apache.spark.api.java.function.PairFunction;
import org.jspecify.annotations.Nullable;

/** One function of a job. Whatever it throws is concealed. */
@SuppressWarnings({"rawtypes", "unchecked"}) // Spark does not check type arguments either.
final class Step {
  final String name;
  private final Shielded shielded;
  private final Object function;

  Step(String name, Shielded shielded, Object function) {
    this.name = name;
    this.shielded = shielded;
    this.function = function;
  }

  /** For a function that does not reduce. */
  Iterator<?> apply(Iterator<?> input) {
    return new Source() {
      private @Nullable Iterator<?> output;

      @Override
      @Nullable Object read() {
        try {
          if (output == null) {
            output = outputOf(input);
          }
          return output.hasNext() ? output.next() : END;
        } catch (Throwable thrown) {
          throw conceal(thrown);
        }
      }
    };
  }

  private Iterator<?> outputOf(Iterator<?> input) throws Exception {
    if (function instanceof FlatMapFunction flat) {
      return Flattening.of(flat::call, input, this);
    } else if (function instanceof PairFlatMapFunction flat) {
      return Flattening.of(flat::call, input, this);
    }
    return new Source() {
      @Override
      @Nullable Object read() {
        try {
          while (input.hasNext()) {
            Object element = input.next();
            if (function instanceof Function each) {
              return each.call(element);
            } else if (function instanceof PairFunction each) {
              return each.call(element);
            } else if (((FilterFunction) function).call(element)) {
              return element;
            }
          }
          return END;
        } catch (Throwable thrown) {
          throw conceal(thrown);
        }
      }
    };
  }

  @Nullable Object reduce(@Nullable Object first, @Nullable Object second) {
    try {
      return ((Function2) function).call(first, second);
    } catch (Throwable thrown) {
      throw conceal(thrown);
    }
  }

  ShieldException conceal(Throwable thrown) {
    return shielded.conceal(thrown);
  }
}

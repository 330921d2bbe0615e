package programs.stackoverflow;

import dev.cleave.Trusted;
import dev.cleave.Untrusted;
import java.util.function.IntUnaryOperator;
import java.util.function.LongSupplier;

/** Running out of stack or memory fails one call, and later calls find the state intact. */
public final class Main {
  public static void main(String[] args) {
    Well well = new Well();
    for (int round = 0; round < 2; round++) {
      attempt("recursion", () -> well.descend(0));
      System.out.println(well.next());
      attempt("mutual recursion", () -> Echo.answer(well, 0));
      System.out.println(well.next());
      System.out.println(well.survive() + " " + well.apply(n -> n + well.next()));
    }
    try {
      System.out.println(well.allocate(Integer.MAX_VALUE).length);
    } catch (OutOfMemoryError e) {
      System.out.println("out of memory");
    }
    System.out.println(well.allocate(3).length + " " + well.next());
  }

  private static void attempt(String name, LongSupplier action) {
    try {
      System.out.println(name + " gave " + action.getAsLong());
    } catch (StackOverflowError e) {
      System.out.println(name + " overflowed");
    }
  }
}

@Untrusted
final class Echo {
  static long answer(Well well, long depth) {
    return well.call(depth + 1) + 1;
  }

  @SuppressWarnings("InfiniteRecursion") // It is meant to overflow.
  static long descend(long depth) {
    return descend(depth + 1) + 1;
  }
}

@Trusted
final class Well {
  private int count;

  int next() {
    return ++count;
  }

  @SuppressWarnings("InfiniteRecursion") // It is meant to overflow.
  long descend(long depth) {
    return descend(depth + 1) + 1;
  }

  long call(long depth) {
    return Echo.answer(this, depth + 1) + 1;
  }

  String survive() {
    try {
      return "echo gave " + Echo.descend(0);
    } catch (StackOverflowError e) {
      return "echo overflowed";
    }
  }

  int apply(IntUnaryOperator step) {
    return step.applyAsInt(100);
  }

  long[] allocate(int length) {
    return new long[length];
  }
}

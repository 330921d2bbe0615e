package programs.arrays;

import dev.cleave.Trusted;
import java.util.Arrays;
import java.util.stream.IntStream;

/** Arrays keep their elements, their shape and their run-time type. */
public final class Main {
  public static void main(String[] args) {
    Shelf shelf = new Shelf();
    Object[] samples = {
      new boolean[] {true, false, true},
      new byte[] {Byte.MIN_VALUE, 0, Byte.MAX_VALUE},
      new short[] {Short.MIN_VALUE, -1},
      new char[] {'a', '~'},
      new int[0],
      new long[] {Long.MIN_VALUE, Long.MAX_VALUE},
      new float[] {Float.NaN, -0.0f},
      new double[] {Double.NEGATIVE_INFINITY, 0.25},
      new int[][] {{1}, null, {}, {2, 3}},
      new String[2][1][0],
      new Number[] {1, 2L, 0.5}
    };
    for (Object back : shelf.echo(samples)) {
      System.out.println(
          back.getClass().getSimpleName() + " " + Arrays.deepToString(new Object[] {back}));
    }
    System.out.println(Arrays.deepToString(shelf.triangle(4)));

    System.out.println(shelf.storeNumber(new Object[] {"a"}));
    System.out.println(shelf.storeNumber(new String[] {"a"}));
    System.out.println(Arrays.toString((String[]) shelf.echo(new String[] {"x", null})));

    System.out.println(shelf.sum() + " " + shelf.sum(1) + " " + shelf.sum(Integer.MAX_VALUE, 1));
    System.out.println(shelf.label("none") + " " + shelf.label("some", 1, "b", new int[] {3}));
  }
}

@Trusted
final class Shelf {
  Object[] echo(Object[] values) {
    return values;
  }

  int[][] triangle(int rows) {
    int[][] result = new int[rows][];
    Arrays.setAll(result, row -> IntStream.range(0, row).toArray());
    return result;
  }

  String storeNumber(Object[] values) {
    try {
      values[0] = 1;
      return "stored " + Arrays.toString(values);
    } catch (ArrayStoreException e) {
      return "refused by " + values.getClass().getSimpleName();
    }
  }

  long sum(int... values) {
    return Arrays.stream(values).asLongStream().sum();
  }

  String label(String name, Object... values) {
    return name + Arrays.deepToString(values);
  }
}

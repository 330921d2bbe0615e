package programs.largearrays;

import dev.cleave.Trusted;
import java.util.Arrays;
import java.util.Random;
import java.util.stream.LongStream;

/** Arrays of 10 MB cross intact, and small calls still work between them. */
public final class Main {
  private static final int BYTES = 10 << 20;

  public static void main(String[] args) {
    Bulk bulk = new Bulk();
    for (int length : new int[] {BYTES, 1, BYTES + 3, 0, 65_535, 65_536, 65_537}) {
      byte[] data = new byte[length];
      new Random(length).nextBytes(data);
      byte[] back = bulk.invert(data);
      System.out.println(back.length + " " + Arrays.hashCode(back) + " " + bulk.bytesSeen());
    }

    long[] squares = bulk.squares(BYTES / Long.BYTES);
    System.out.println(squares[squares.length - 1] + " " + Arrays.hashCode(squares));

    double[][] matrix = new double[1280][1024];
    for (double[] row : matrix) {
      Arrays.setAll(row, column -> column / 4.0);
    }
    System.out.println(bulk.total(matrix));
  }
}

@Trusted
final class Bulk {
  private long bytesSeen;

  byte[] invert(byte[] data) {
    bytesSeen += data.length;
    byte[] result = new byte[data.length];
    for (int i = 0; i < data.length; i++) {
      result[i] = (byte) ~data[i];
    }
    return result;
  }

  long bytesSeen() {
    return bytesSeen;
  }

  long[] squares(int count) {
    return LongStream.range(0, count).map(n -> n * n).toArray();
  }

  long total(double[][] matrix) {
    return (long) Arrays.stream(matrix).flatMapToDouble(Arrays::stream).sum();
  }
}

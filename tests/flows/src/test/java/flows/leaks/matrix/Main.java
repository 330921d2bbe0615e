package flows.leaks.matrix;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.Arrays;

/** The secret is stored through an alias of a row. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(Arrays.deepToString(new Model().weights()));
  }
}

@Trusted
final class Model {
  @Secret private final int bias = Outside.number();

  double[][] weights() {
    double[][] matrix = new double[2][2];
    double[] row = matrix[1];
    Arrays.fill(row, Math.sqrt(bias));
    return matrix;
  }
}

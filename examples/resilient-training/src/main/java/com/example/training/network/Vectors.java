package com.example.training.network;

/** The inner loops. Each indexes all of its arrays alike, which lets the JIT vectorise it. */
final class Vectors {
  private Vectors() {}

  static void addScaled(float[] sum, float factor, float[] row) {
    for (int i = 0; i < sum.length; i++) {
      sum[i] += factor * row[i];
    }
  }

  /** Adds each row times its factor. Four rows in a pass save most loads and stores of the sum. */
  static void addCombination(float[] sum, float[] factors, float[][] rows) {
    int row = 0;
    for (; row + 4 <= rows.length; row += 4) {
      addFour(sum, factors, rows, row);
    }
    for (; row < rows.length; row++) {
      addScaled(sum, factors[row], rows[row]);
    }
  }

  private static void addFour(float[] sum, float[] factors, float[][] rows, int first) {
    float a = factors[first];
    float b = factors[first + 1];
    float c = factors[first + 2];
    float d = factors[first + 3];
    float[] rowA = rows[first];
    float[] rowB = rows[first + 1];
    float[] rowC = rows[first + 2];
    float[] rowD = rows[first + 3];
    for (int i = 0; i < sum.length; i++) {
      sum[i] += (a * rowA[i] + b * rowB[i]) + (c * rowC[i] + d * rowD[i]);
    }
  }
}

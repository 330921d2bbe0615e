package com.example.kernels;

import java.util.Arrays;
import java.util.function.IntToDoubleFunction;
import jnt.scimark2.Constants;
import jnt.scimark2.FFT;
import jnt.scimark2.LU;
import jnt.scimark2.MonteCarlo;
import jnt.scimark2.Random;
import jnt.scimark2.SOR;
import jnt.scimark2.SparseCompRow;

/** {@code ROUNDS}: runs each kernel at SciMark's usual size, and prints its result. */
public final class Main {
  private static final Random random = new Random(Constants.RANDOM_SEED);

  private Main() {}

  public static void main(String[] args) {
    int rounds = Integer.parseInt(args[0]);
    run("FFT", rounds, 1000, Main::fft);
    run("SOR", rounds, 1000, Main::sor);
    run("MonteCarlo", rounds, 5_000_000, MonteCarlo::integrate);
    run("Sparse", rounds, 10_000, Main::sparse);
    run("LU", rounds, 300, Main::lu);
  }

  /** The time is that of the median round. */
  private static void run(String name, int rounds, int cycles, IntToDoubleFunction kernel) {
    long[] times = new long[rounds];
    double sum = 0;
    for (int round = 0; round < rounds; round++) {
      long start = System.nanoTime();
      sum += kernel.applyAsDouble(cycles);
      times[round] = System.nanoTime() - start;
    }
    Arrays.sort(times);
    System.out.println("result: " + name + " " + sum);
    System.err.println("time " + name + " " + times[rounds / 2] / 1e9);
  }

  private static double fft(int cycles) {
    double[] data = vector(2 * Constants.FFT_SIZE);
    for (int i = 0; i < cycles; i++) {
      FFT.transform(data);
      FFT.inverse(data);
    }
    return sum(data);
  }

  private static double sor(int cycles) {
    double[][] grid = matrix(Constants.SOR_SIZE);
    SOR.execute(1.25, grid, cycles);
    return sum(grid[grid.length / 2]);
  }

  private static double sparse(int cycles) {
    int rows = Constants.SPARSE_SIZE_M;
    int inARow = Constants.SPARSE_SIZE_nz / rows;
    int[] starts = new int[rows + 1];
    int[] columns = new int[rows * inARow];
    for (int row = 0; row < rows; row++) {
      starts[row + 1] = starts[row] + inARow;
      for (int i = 0; i < inARow; i++) {
        columns[starts[row] + i] = i * Math.max(1, row / inARow);
      }
    }
    double[] product = new double[rows];
    SparseCompRow.matmult(product, vector(columns.length), starts, columns, vector(rows), cycles);
    return sum(product);
  }

  private static double lu(int cycles) {
    double[][] original = matrix(Constants.LU_SIZE);
    double[][] factors = new double[original.length][original.length];
    int[] pivots = new int[original.length];
    for (int i = 0; i < cycles; i++) {
      for (int row = 0; row < original.length; row++) {
        System.arraycopy(original[row], 0, factors[row], 0, original.length);
      }
      LU.factor(factors, pivots);
    }
    return sum(factors[factors.length - 1]);
  }

  private static double[] vector(int size) {
    double[] vector = new double[size];
    random.nextDoubles(vector);
    return vector;
  }

  private static double[][] matrix(int size) {
    double[][] matrix = new double[size][];
    for (int row = 0; row < size; row++) {
      matrix[row] = vector(size);
    }
    return matrix;
  }

  private static double sum(double[] values) {
    double sum = 0;
    for (double value : values) {
      sum += value;
    }
    return sum;
  }
}

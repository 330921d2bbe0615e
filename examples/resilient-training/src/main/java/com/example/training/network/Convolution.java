package com.example.training.network;

import java.util.Arrays;

/**
 * Applies filters to each patch of a square image. Filters as large as the image make a fully
 * connected layer. Arrays hold a batch by image, then row, column and channel.
 */
final class Convolution {
  /**
   * So many patches are unfolded at a time: enough for long loops, and few enough for the cache.
   */
  private static final int BLOCK = 320;

  private final float[][] filters;
  private final float[][] gradients;
  private final int side;
  private final int channels;
  private final int kernel;
  private final int patchSize;
  private final int outputSide;
  private final float[][] unfolded;
  private float[] input = {};

  /** A filter has a weight for each value of a patch, and then its bias. */
  Convolution(Shape shape, float[][] filters, float[][] gradients) {
    this.filters = filters;
    this.gradients = gradients;
    side = shape.side();
    channels = shape.channels();
    kernel = shape.kernel();
    patchSize = shape.patchSize();
    outputSide = shape.outputSide();
    unfolded = new float[patchSize][BLOCK];
  }

  float[] forward(float[] input) {
    this.input = input;
    int patches = input.length / (side * side * channels) * outputSide * outputSide;
    float[] output = new float[patches * filters.length];
    for (int first = 0; first < patches; first += BLOCK) {
      float[] sums = new float[Math.min(BLOCK, patches - first)];
      unfold(first, sums.length);
      for (int filter = 0; filter < filters.length; filter++) {
        Arrays.fill(sums, filters[filter][patchSize]);
        Vectors.addCombination(sums, filters[filter], unfolded);
        for (int i = 0; i < sums.length; i++) {
          output[(first + i) * filters.length + filter] = sums[i];
        }
      }
    }
    return output;
  }

  /** Makes each patch a column of {@link #unfolded}. */
  private void unfold(int first, int count) {
    int[] corners = new int[count];
    for (int i = 0; i < count; i++) {
      corners[i] = corner(first + i);
    }
    int width = kernel * channels;
    for (int value = 0; value < patchSize; value++) {
      int offset = value / width * side * channels + value % width;
      float[] row = unfolded[value];
      for (int i = 0; i < count; i++) {
        row[i] = input[corners[i] + offset];
      }
    }
  }

  /** From the loss's gradient by the last output to that by the last input. */
  float[] backward(float[] outputGradient) {
    float[] inputGradient = new float[input.length];
    float[] patchGradient = new float[patchSize];
    for (int patch = 0; patch < outputGradient.length / filters.length; patch++) {
      Arrays.fill(patchGradient, 0);
      for (int filter = 0; filter < filters.length; filter++) {
        float slope = outputGradient[patch * filters.length + filter];
        if (slope != 0) {
          Vectors.addScaled(patchGradient, slope, filters[filter]);
        }
      }
      fold(patchGradient, corner(patch), inputGradient);
    }
    return inputGradient;
  }

  private void fold(float[] patch, int corner, float[] images) {
    int width = kernel * channels;
    for (int row = 0; row < kernel; row++) {
      int start = corner + row * side * channels;
      for (int i = 0; i < width; i++) {
        images[start + i] += patch[row * width + i];
      }
    }
  }

  /** Sets the gradients of the filters. Pooling leaves most slopes zero, and those cost little. */
  void differentiate(float[] outputGradient) {
    for (float[] gradient : gradients) {
      Arrays.fill(gradient, 0);
    }
    int width = kernel * channels;
    float[] values = new float[patchSize + 1];
    values[patchSize] = 1;
    for (int patch = 0; patch < outputGradient.length / filters.length; patch++) {
      int corner = corner(patch);
      for (int row = 0; row < kernel; row++) {
        System.arraycopy(input, corner + row * side * channels, values, row * width, width);
      }
      for (int filter = 0; filter < filters.length; filter++) {
        float slope = outputGradient[patch * filters.length + filter];
        if (slope != 0) {
          Vectors.addScaled(gradients[filter], slope, values);
        }
      }
    }
  }

  /** Where a patch starts in the input. */
  private int corner(int patch) {
    int image = patch / (outputSide * outputSide);
    int row = patch / outputSide % outputSide;
    return ((image * side + row) * side + patch % outputSide) * channels;
  }
}

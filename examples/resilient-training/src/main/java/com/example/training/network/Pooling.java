package com.example.training.network;

/** Keeps the largest value of each window, or zero if that is larger: max pooling and a ReLU. */
final class Pooling {
  private final int side;
  private final int channels;
  private final int window;
  private float[] input = {};
  private float[] output = {};

  Pooling(Shape shape) {
    side = shape.outputSide();
    channels = shape.filters();
    window = shape.window();
  }

  float[] forward(float[] input) {
    this.input = input;
    output = new float[input.length / (window * window)];
    for (int pixel = 0; pixel < input.length / channels; pixel++) {
      int from = pixel * channels;
      int to = target(pixel);
      for (int i = 0; i < channels; i++) {
        output[to + i] = Math.max(output[to + i], input[from + i]);
      }
    }
    return output;
  }

  /** Gives each slope to the first value that won its window. It uses up its argument. */
  float[] backward(float[] outputGradient) {
    float[] inputGradient = new float[input.length];
    for (int pixel = 0; pixel < input.length / channels; pixel++) {
      int from = pixel * channels;
      int to = target(pixel);
      for (int i = 0; i < channels; i++) {
        if (input[from + i] == output[to + i]) {
          inputGradient[from + i] = outputGradient[to + i];
          outputGradient[to + i] = 0;
        }
      }
    }
    return inputGradient;
  }

  /** Where the channels of a pixel's window start in the output. */
  private int target(int pixel) {
    return (pixel / side / window * (side / window) + pixel % side / window) * channels;
  }
}

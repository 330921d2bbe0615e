package com.example.training.network;

import java.util.List;

/** A layer: the side and channels of its input, the side and number of its filters, its pooling. */
record Shape(int side, int channels, int kernel, int filters, int window) {
  /** Two convolutions, a hidden layer, and a score for each digit. */
  static final List<Shape> LAYERS =
      List.of(
          new Shape(Network.SIDE, 1, 5, 16, 2),
          new Shape(12, 16, 5, 32, 2),
          new Shape(4, 32, 4, 64, 1),
          new Shape(1, 64, 1, Network.DIGITS, 1));

  int patchSize() {
    return kernel * kernel * channels;
  }

  int outputSide() {
    return side - kernel + 1;
  }
}

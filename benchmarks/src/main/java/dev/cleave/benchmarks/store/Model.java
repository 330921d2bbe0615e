package dev.cleave.benchmarks.store;

import java.io.Serializable;
import java.util.Arrays;

/** Weights in 16 layers, as a network has them. */
final class Model implements Serializable {
  private static final long serialVersionUID = 1L;

  final float[][] layers;

  Model(int bytes) {
    layers = new float[16][bytes / 16 / Float.BYTES];
  }

  /** Changes every weight, so that nothing can be passed over. */
  void train(long step) {
    int next = (int) step;
    for (float[] layer : layers) {
      for (int i = 0; i < layer.length; i++) {
        layer[i] += (next++ * 0x9e3779b9) * 1e-10f;
      }
    }
  }

  int digest() {
    return Arrays.deepHashCode(layers);
  }
}

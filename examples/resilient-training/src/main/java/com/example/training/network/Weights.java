package com.example.training.network;

import java.nio.ByteBuffer;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;

/** A number for each parameter of the network, by layer and filter. A filter's last is its bias. */
public final class Weights {
  final float[][][] layers = new float[Shape.LAYERS.size()][][];

  /** All zero. */
  Weights() {
    for (int layer = 0; layer < layers.length; layer++) {
      Shape shape = Shape.LAYERS.get(layer);
      layers[layer] = new float[shape.filters()][shape.patchSize() + 1];
    }
  }

  /** Uniform, with a variance that keeps the signal's size from layer to layer. */
  public static Weights random(Generator generator) {
    Weights weights = new Weights();
    for (float[][] layer : weights.layers) {
      for (float[] filter : layer) {
        int inputs = filter.length - 1;
        float limit = (float) Math.sqrt(6.0 / inputs);
        for (int i = 0; i < inputs; i++) {
          filter[i] = limit * generator.nextSigned();
        }
      }
    }
    return weights;
  }

  /** Of every bit of every weight, in hex. */
  public String sha256() throws NoSuchAlgorithmException {
    MessageDigest digest = MessageDigest.getInstance("SHA-256");
    for (float[][] layer : layers) {
      for (float[] filter : layer) {
        ByteBuffer bytes = ByteBuffer.allocate(filter.length * Float.BYTES);
        for (float weight : filter) {
          bytes.putFloat(weight);
        }
        digest.update(bytes.array());
      }
    }
    return HexFormat.of().formatHex(digest.digest());
  }
}

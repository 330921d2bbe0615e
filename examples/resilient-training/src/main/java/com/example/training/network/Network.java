package com.example.training.network;

/** Runs images through some weights. It holds only working space, so it needs no mirror. */
public final class Network {
  public static final int SIDE = 28;
  public static final int PIXELS = SIDE * SIDE;
  public static final int DIGITS = 10;

  private static final int LAST = Shape.LAYERS.size() - 1;

  private final Convolution[] convolutions = new Convolution[LAST + 1];
  private final Pooling[] poolings = new Pooling[LAST];
  private final Weights gradient = new Weights();
  private final Weights weights;

  public Network(Weights weights) {
    this.weights = weights;
    for (int layer = 0; layer <= LAST; layer++) {
      Shape shape = Shape.LAYERS.get(layer);
      convolutions[layer] = new Convolution(shape, weights.layers[layer], gradient.layers[layer]);
      if (layer < LAST) {
        poolings[layer] = new Pooling(shape);
      }
    }
  }

  /** The likeliest digit for each image. A pixel is 0 for paper and 255 for ink. */
  public byte[] classify(byte[] images) {
    float[] scores = scores(images);
    byte[] digits = new byte[images.length / PIXELS];
    for (int image = 0; image < digits.length; image++) {
      digits[image] = (byte) best(scores, image * DIGITS);
    }
    return digits;
  }

  /** Takes one step on a batch, and returns its mean cross-entropy before that step. */
  public double learn(byte[] images, byte[] labels, Optimizer optimizer) {
    float[] scores = scores(images);
    float[] slopes = new float[scores.length];
    double loss = 0;
    for (int image = 0; image < labels.length; image++) {
      double[] logs = logProbabilities(scores, image * DIGITS);
      for (int digit = 0; digit < DIGITS; digit++) {
        double wanted = digit == labels[image] ? 1 : 0;
        loss -= wanted * logs[digit];
        double error = StrictMath.exp(logs[digit]) - wanted;
        slopes[image * DIGITS + digit] = (float) (error / labels.length);
      }
    }
    for (int layer = LAST; layer > 0; layer--) {
      convolutions[layer].differentiate(slopes);
      slopes = poolings[layer - 1].backward(convolutions[layer].backward(slopes));
    }
    convolutions[0].differentiate(slopes);
    optimizer.step(weights, gradient);
    return loss / labels.length;
  }

  private float[] scores(byte[] images) {
    float[] values = new float[images.length];
    for (int i = 0; i < values.length; i++) {
      values[i] = (images[i] & 0xff) / 255f;
    }
    for (int layer = 0; layer < LAST; layer++) {
      values = poolings[layer].forward(convolutions[layer].forward(values));
    }
    return convolutions[LAST].forward(values);
  }

  /** It uses StrictMath, since Math may round otherwise once a method is compiled. */
  private static double[] logProbabilities(float[] scores, int first) {
    double highest = scores[first + best(scores, first)];
    double sum = 0;
    for (int digit = 0; digit < DIGITS; digit++) {
      sum += StrictMath.exp(scores[first + digit] - highest);
    }
    double normalizer = highest + StrictMath.log(sum);
    double[] logs = new double[DIGITS];
    for (int digit = 0; digit < DIGITS; digit++) {
      logs[digit] = scores[first + digit] - normalizer;
    }
    return logs;
  }

  private static int best(float[] scores, int first) {
    int best = 0;
    for (int digit = 1; digit < DIGITS; digit++) {
      if (scores[first + digit] > scores[first + best]) {
        best = digit;
      }
    }
    return best;
  }
}

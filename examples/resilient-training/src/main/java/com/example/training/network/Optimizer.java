package com.example.training.network;

/** Gradient descent with momentum. Its rate rises for a tenth of the steps and then falls to 0. */
public final class Optimizer {
  private static final float PEAK_RATE = 0.05f;
  private static final float WARM_UP = 0.1f;
  private static final float MOMENTUM = 0.9f;
  private static final float DECAY = 5e-4f;

  private final Weights velocity = new Weights();
  private final int planned;
  private int steps;

  public Optimizer(int planned) {
    this.planned = planned;
  }

  public int planned() {
    return planned;
  }

  public int steps() {
    return steps;
  }

  public boolean isDone() {
    return steps == planned;
  }

  void step(Weights weights, Weights gradient) {
    float progress = (steps + 0.5f) / planned;
    float rate = PEAK_RATE * Math.min(progress / WARM_UP, (1 - progress) / (1 - WARM_UP));
    for (int layer = 0; layer < weights.layers.length; layer++) {
      for (int filter = 0; filter < weights.layers[layer].length; filter++) {
        move(
            weights.layers[layer][filter],
            velocity.layers[layer][filter],
            gradient.layers[layer][filter],
            rate);
      }
    }
    steps++;
  }

  private static void move(float[] weights, float[] velocity, float[] gradient, float rate) {
    for (int i = 0; i < weights.length; i++) {
      velocity[i] = MOMENTUM * velocity[i] + gradient[i] + DECAY * weights[i];
      weights[i] -= rate * velocity[i];
    }
  }
}

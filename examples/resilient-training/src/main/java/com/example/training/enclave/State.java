package com.example.training.enclave;

import com.example.training.network.Generator;
import com.example.training.network.Optimizer;
import com.example.training.network.Weights;
import dev.cleave.Secret;

/** All that decides how a training goes on. This is what is mirrored. */
final class State {
  /** Fixed, so that two runs can be compared. */
  private static final long SEED = 1;

  final Generator generator = new Generator(SEED);
  @Secret final Weights weights = Weights.random(generator);
  @Secret final Optimizer optimizer;

  State(int iterations) {
    optimizer = new Optimizer(iterations);
  }
}

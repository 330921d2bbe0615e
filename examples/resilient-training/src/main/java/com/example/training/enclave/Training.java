package com.example.training.enclave;

import com.example.training.network.Network;
import dev.cleave.Enclave;
import dev.cleave.Trusted;
import dev.cleave.store.Mirror;

/** A run in progress. The host asks for each iteration, and learns only its loss. */
@Trusted
public final class Training {
  private static final int BATCH = 64;

  private final Mirror<State> mirror;
  private final Examples examples;
  private final boolean mirrored;
  private final State state;
  private final Network network;
  private long savingNanos;

  Training(Mirror<State> mirror, Examples examples, boolean mirrored) {
    this.mirror = mirror;
    this.examples = examples;
    this.mirrored = mirrored;
    state = mirror.get();
    network = new Network(state.weights);
  }

  public synchronized int iterationsDone() {
    return Enclave.declassify(state.optimizer.steps());
  }

  /** Returns the loss once the iteration is on disk. Without mirroring, only the last is saved. */
  public synchronized double iterate() {
    if (state.optimizer.isDone()) {
      throw new IllegalStateException("The run is finished.");
    }
    Batch batch = examples.sample(BATCH, state.generator);
    double loss = network.learn(batch.images, batch.labels, state.optimizer);
    if (mirrored || state.optimizer.isDone()) {
      long start = System.nanoTime();
      mirror.save();
      savingNanos += System.nanoTime() - start;
    }
    return Enclave.declassify(loss);
  }

  public synchronized long savingNanos() {
    return savingNanos;
  }
}

package com.example.training.enclave;

import com.example.training.network.Network;
import com.example.training.network.Weights;
import dev.cleave.Enclave;
import dev.cleave.Trusted;
import java.security.NoSuchAlgorithmException;

/** A trained network. It gives out digits, but neither its scores nor its weights. */
@Trusted
public final class Model {
  private static final int BATCH = 100;

  private final Weights weights;
  private final Network network;
  private final Examples test;

  Model(Weights weights, Examples test) {
    this.weights = weights;
    this.test = test;
    network = new Network(weights);
  }

  public synchronized int classify(byte[] image) {
    if (image.length != Network.PIXELS) {
      throw new IllegalArgumentException("An image is " + Network.PIXELS + " bytes, one a pixel.");
    }
    return Enclave.declassify(network.classify(image)[0]);
  }

  /** The percentage of the test images that it gets right. */
  public synchronized double accuracy() {
    int right = 0;
    for (int first = 0; first < test.count(); first += BATCH) {
      Batch batch = test.slice(first, BATCH);
      byte[] digits = network.classify(batch.images);
      for (int i = 0; i < digits.length; i++) {
        right += digits[i] == batch.labels[i] ? 1 : 0;
      }
    }
    return Enclave.declassify(100.0 * right / test.count());
  }

  public String sha256() throws NoSuchAlgorithmException {
    return Enclave.declassify(weights.sha256());
  }
}

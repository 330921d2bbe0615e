package com.example.training.enclave;

import com.example.training.network.Network;

/** Some images, one after another, and their labels. */
final class Batch {
  final byte[] images;
  final byte[] labels;

  Batch(int size) {
    images = new byte[size * Network.PIXELS];
    labels = new byte[size];
  }

  /** Puts an image in a place, moved right and down. What moves past an edge is lost. */
  void put(int place, byte[] image, int right, int down) {
    int side = Network.SIDE;
    for (int row = Math.max(0, down); row < side + Math.min(0, down); row++) {
      System.arraycopy(
          image,
          (row - down) * side + Math.max(0, -right),
          images,
          (place * side + row) * side + Math.max(0, right),
          side - Math.abs(right));
    }
  }
}

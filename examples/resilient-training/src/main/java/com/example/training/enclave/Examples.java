package com.example.training.enclave;

import com.example.training.data.IdxStream;
import com.example.training.data.Part;
import com.example.training.network.Generator;
import com.example.training.network.Network;
import dev.cleave.store.Blob;
import dev.cleave.store.Store;
import java.io.IOException;
import java.io.InputStream;

/** One part of the data in the store. It is read a batch at a time, so a restart loads nothing. */
final class Examples {
  private final Part part;
  private final Blob images;
  private final Blob labels;

  Examples(Store store, Part part) {
    this.part = part;
    images = store.blob(part.images());
    labels = store.blob(part.labels());
  }

  void load(InputStream imageFile, InputStream labelFile) throws IOException {
    images.replace(IdxStream.images(part, imageFile));
    labels.replace(IdxStream.labels(part, labelFile));
    part.requireLabelEach(images.size() / Network.PIXELS, labels.size());
  }

  int count() {
    return Math.toIntExact(labels.size());
  }

  /** Random images, each moved at random by up to a pixel. */
  Batch sample(int size, Generator generator) {
    int count = count();
    Batch batch = new Batch(size);
    byte[] image = new byte[Network.PIXELS];
    for (int place = 0; place < size; place++) {
      long chosen = generator.nextInt(count);
      images.read(chosen * Network.PIXELS, image, 0, image.length);
      labels.read(chosen, batch.labels, place, 1);
      batch.put(place, image, generator.nextInt(3) - 1, generator.nextInt(3) - 1);
    }
    return batch;
  }

  /** The images from one on, as far as there are any. */
  Batch slice(int first, int size) {
    Batch batch = new Batch(Math.min(size, count() - first));
    images.read((long) first * Network.PIXELS, batch.images, 0, batch.images.length);
    labels.read(first, batch.labels, 0, batch.labels.length);
    return batch;
  }
}

package com.example.training.enclave;

import com.example.training.data.Part;
import dev.cleave.Enclave;
import dev.cleave.Trusted;
import dev.cleave.shield.DataKey;
import dev.cleave.shield.EncryptedFiles;
import dev.cleave.store.Mirror;
import dev.cleave.store.Store;
import dev.cleave.store.StoreKey;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.function.Function;

/** A store with the data and any number of named runs on it. */
@Trusted
public final class Workspace implements AutoCloseable {
  /** The owner's key. The store is under it too, so another machine can take the training over. */
  private static final String KEY = "mnist";

  private final Store store;
  private final Examples training;
  private final Examples test;

  public Workspace(String file) {
    store = Store.open(Path.of(file), StoreKey.secret(KEY));
    training = new Examples(store, Part.TRAINING);
    test = new Examples(store, Part.TEST);
  }

  public boolean isLoaded() {
    return Enclave.declassify(training.count() > 0);
  }

  /** Takes all four files or none. The host gives the ciphertext of each, by its name. */
  public void load(Function<String, InputStream> files) throws IOException {
    if (isLoaded()) {
      throw new IllegalStateException("The store has its data already.");
    }
    store.transaction(
        () -> {
          load(training, Part.TRAINING, files);
          load(test, Part.TEST, files);
        });
  }

  private static void load(Examples examples, Part part, Function<String, InputStream> files)
      throws IOException {
    DataKey key = DataKey.ofSecret(KEY);
    try (InputStream images = files.apply(part.images());
        InputStream labels = files.apply(part.labels())) {
      examples.load(EncryptedFiles.decrypt(key, images), EncryptedFiles.decrypt(key, labels));
    }
  }

  /** Resumes the run of that name, or starts it. */
  public Training train(String run, int iterations, boolean mirrored) {
    if (!isLoaded()) {
      throw new IllegalStateException("The store has no data. Load it first.");
    } else if (iterations < 1) {
      throw new IllegalArgumentException("A run needs at least one iteration.");
    }
    Mirror<State> mirror = store.mirror("run " + run, State.class, () -> new State(iterations));
    int planned = Enclave.declassify(mirror.get().optimizer.planned());
    if (planned != iterations) {
      throw new IllegalArgumentException(
          "The run "
              + run
              + " was started for "
              + planned
              + " iterations, not "
              + iterations
              + ".");
    }
    return new Training(mirror, training, mirrored);
  }

  /** The result of a finished run. */
  public Model model(String run) {
    State state = store.mirror("run " + run, State.class, () -> new State(1)).get();
    if (!state.optimizer.isDone()) {
      throw new IllegalStateException("The store has no finished run named " + run + ".");
    }
    return new Model(state.weights, test);
  }

  @Override
  public void close() {
    store.close();
  }
}

package dev.cleave.benchmarks.store;

import dev.cleave.Enclave;
import dev.cleave.Sealing;
import dev.cleave.Trusted;
import dev.cleave.store.Mirror;
import dev.cleave.store.Store;
import dev.cleave.store.StoreKey;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.ObjectInputStream;
import java.io.ObjectOutputStream;
import java.nio.ByteBuffer;
import java.nio.MappedByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.security.GeneralSecurityException;
import java.util.Arrays;

/** One model inside the enclave, and the ways to save and restore it. */
@Trusted
final class Checkpoints {
  enum Way {
    MIRROR,
    /** Java serialization and {@code Enclave.seal}, written by the host. */
    SERIALIZED,
    /** Raw weights, encrypted in pieces that cross to the host one by one. */
    STREAMED,
    /** The same pieces straight over a file inside, with no atomicity: cipher and device alone. */
    LIMIT
  }

  private final int bytes;
  private final Store store;
  private final Mirror<Model> mirror;
  private final HostFile serialized;
  private final HostFile streamed;
  private final Pieces streamCipher = new Pieces();
  private final Pieces limitCipher = new Pieces();
  private final FileChannel raw;
  private final MappedByteBuffer mapped;
  private final boolean inMemory;

  Checkpoints(String folder, int bytes) throws IOException, GeneralSecurityException {
    this.bytes = bytes;
    store = Store.open(Path.of(folder, "store"), StoreKey.sealed(Sealing.MEASUREMENT));
    mirror = store.mirror("model", Model.class, () -> new Model(bytes));
    serialized = new HostFile(folder + "/serialized");
    streamed = new HostFile(folder + "/streamed");
    raw =
        FileChannel.open(
            Path.of(folder, "raw"),
            StandardOpenOption.CREATE,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE);
    mapped = raw.map(FileChannel.MapMode.READ_WRITE, 0, bytes + bytes / 100);
    inMemory = folder.startsWith("/dev/shm");
  }

  /** The nanoseconds of a save, and of a restore that is then checked. */
  long[] round(Way way) throws Exception {
    Model model = mirror.get();
    model.train(System.nanoTime());
    long start = System.nanoTime();
    save(way, model);
    long saved = System.nanoTime();
    Model restored = restore(way);
    long end = System.nanoTime();
    if (restored.digest() != model.digest()) {
      throw new IllegalStateException(way + " restored another model");
    }
    return new long[] {saved - start, end - saved};
  }

  private void save(Way way, Model model) throws Exception {
    switch (way) {
      case MIRROR -> mirror.save();
      case SERIALIZED -> {
        ByteArrayOutputStream plain = new ByteArrayOutputStream(bytes + 1024);
        try (ObjectOutputStream out = new ObjectOutputStream(plain)) {
          out.writeObject(model);
        }
        serialized.append(Enclave.seal(plain.toByteArray()));
        serialized.commit();
      }
      case STREAMED -> {
        streamCipher.encrypt(
            model, (piece, length) -> streamed.append(Arrays.copyOf(piece, length)));
        streamed.commit();
      }
      case LIMIT -> {
        mapped.clear();
        raw.position(0);
        // Whichever is the faster way to write that device.
        limitCipher.encrypt(
            model,
            inMemory
                ? (piece, length) -> mapped.put(piece, 0, length)
                : (piece, length) -> raw.write(ByteBuffer.wrap(piece, 0, length)));
        raw.force(false);
      }
    }
  }

  private Model restore(Way way) throws Exception {
    long[] position = {0};
    mapped.clear();
    return switch (way) {
      case MIRROR -> store.mirror("model", Model.class, () -> new Model(0)).get();
      case SERIALIZED ->
          (Model)
              new ObjectInputStream(new ByteArrayInputStream(Enclave.unseal(serialized.readAll())))
                  .readObject();
      case STREAMED ->
          streamCipher.decrypt(
              bytes,
              (piece, length) -> {
                System.arraycopy(streamed.read(position[0], length), 0, piece, 0, length);
                position[0] += length;
              });
      case LIMIT -> limitCipher.decrypt(bytes, (piece, length) -> mapped.get(piece, 0, length));
    };
  }

  void close() throws IOException {
    store.close();
    raw.close();
  }
}

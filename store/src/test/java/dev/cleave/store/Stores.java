package dev.cleave.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import dev.cleave.store.internal.Engine;
import dev.cleave.store.internal.Freshness;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Random;
import java.util.stream.IntStream;

/** Stores on simulated disks. */
final class Stores {
  static final StoreKey KEY = key(1);

  static final class Count implements Counter {
    long value;
    Runnable after = () -> {};

    Count(long value) {
      this.value = value;
    }

    @Override
    public long read() {
      return value;
    }

    @Override
    public long advance() {
      value = value == 0 ? 500 : value + 1;
      after.run();
      return value;
    }
  }

  private Stores() {}

  /** {@code -Dseeds=200} is the full run. */
  static IntStream seeds() {
    return IntStream.rangeClosed(1, Integer.getInteger("seeds", 4));
  }

  static StoreKey key(int seed) {
    return StoreKey.of(bytes(new Random(seed), 32));
  }

  static byte[] bytes(Random random, int count) {
    byte[] bytes = new byte[count];
    random.nextBytes(bytes);
    return bytes;
  }

  static SimulatedDisk empty() {
    SimulatedDisk disk = new SimulatedDisk(new byte[0]);
    try {
      Engine.found(disk, KEY.sources, "test");
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
    return disk;
  }

  static Store open(byte[] contents) {
    return open(new SimulatedDisk(contents));
  }

  static Store open(SimulatedDisk disk) {
    return open(disk, KEY, null);
  }

  /** The cache is tiny, so that reads reach the disk. */
  static Store open(SimulatedDisk disk, StoreKey key, Counter counter) {
    try {
      return new Store(
          new Engine(disk, key.sources, "test", new Freshness(counter, false, "test"), 1 << 15));
    } catch (IOException e) {
      throw disk.failure(e);
    }
  }

  static StoreException.Reason refusal(Runnable action) {
    StoreException failure = catchThrowableOfType(StoreException.class, action::run);
    assertThat(failure).as("a refusal").isNotNull();
    return failure.reason();
  }
}

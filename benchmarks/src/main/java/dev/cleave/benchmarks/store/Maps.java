package dev.cleave.benchmarks.store;

import static java.util.Objects.requireNonNull;

import dev.cleave.Sealing;
import dev.cleave.Trusted;
import dev.cleave.store.Codec;
import dev.cleave.store.Store;
import dev.cleave.store.StoreKey;
import dev.cleave.store.StoreOptions;
import java.nio.file.Path;
import java.util.Map;
import java.util.SplittableRandom;
import java.util.function.Consumer;
import org.h2.mvstore.MVStore;

/** A map of numbers to 100 bytes inside the enclave, in a store or in H2's encrypted MVStore. */
@Trusted
final class Maps {
  private static final int CACHE_MEGABYTES = 16;
  private static final int VALUE_BYTES = 100;

  private final Path file;
  private final boolean ours;
  private final SplittableRandom random = new SplittableRandom(1);
  private Map<Long, byte[]> map = Map.of();
  private Consumer<Runnable> transaction = Runnable::run;
  private Runnable closer = () -> {};
  private int entries;

  Maps(String file, boolean ours) {
    this.file = Path.of(file);
    this.ours = ours;
    open();
  }

  private void open() {
    if (ours) {
      StoreOptions options = StoreOptions.defaults().cacheBytes(CACHE_MEGABYTES << 20);
      Store store = Store.open(file, StoreKey.sealed(Sealing.MEASUREMENT), options);
      map = store.table("map", Codec.LONG, Codec.BYTES);
      transaction = changes -> store.transaction(changes::run);
      closer = store::close;
    } else {
      MVStore store =
          new MVStore.Builder()
              .fileName(file.toString())
              .encryptionKey("a benchmark".toCharArray())
              .cacheSize(CACHE_MEGABYTES)
              .autoCommitDisabled()
              .open();
      map = store.openMap("map");
      transaction =
          changes -> {
            changes.run();
            store.commit();
            store.sync();
          };
      closer = store::close;
    }
  }

  private void put(long key) {
    byte[] value = new byte[VALUE_BYTES];
    random.nextBytes(value);
    map.put(key, value);
  }

  void growTo(int size) {
    while (entries < size) {
      transaction.accept(
          () -> {
            for (int i = 0; i < 10_000; i++) {
              put(entries++);
            }
          });
    }
  }

  /** Each of these returns the nanoseconds of one. */
  long commits(int count, int puts) {
    long start = System.nanoTime();
    for (int i = 0; i < count; i++) {
      transaction.accept(
          () -> {
            for (int j = 0; j < puts; j++) {
              put(random.nextInt(entries));
            }
          });
    }
    return (System.nanoTime() - start) / count;
  }

  long reads(int count) {
    long start = System.nanoTime();
    for (int i = 0; i < count; i++) {
      if (requireNonNull(map.get((long) random.nextInt(entries))).length != VALUE_BYTES) {
        throw new IllegalStateException("a value has changed");
      }
    }
    return (System.nanoTime() - start) / count;
  }

  /** With the first read and the first commit of new pages, which find the free space. */
  long opening() {
    close();
    long start = System.nanoTime();
    open();
    reads(1);
    commits(1, 50);
    return System.nanoTime() - start;
  }

  void close() {
    closer.run();
  }
}

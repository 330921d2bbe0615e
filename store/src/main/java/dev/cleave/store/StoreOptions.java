package dev.cleave.store;

import static java.util.Objects.requireNonNull;

import org.jspecify.annotations.Nullable;

/** How to open a store. Each method returns a changed copy. */
public final class StoreOptions {
  private static final long MOST_DEFAULT_CACHE = 64 << 20;

  final @Nullable String name;
  final @Nullable Counter counter;
  final long cacheBytes;
  final boolean mustExist;
  final boolean acceptsRollback;

  private StoreOptions(
      @Nullable String name,
      @Nullable Counter counter,
      long cacheBytes,
      boolean mustExist,
      boolean acceptsRollback) {
    this.name = name;
    this.counter = counter;
    this.cacheBytes = cacheBytes;
    this.mustExist = mustExist;
    this.acceptsRollback = acceptsRollback;
  }

  public static StoreOptions defaults() {
    long cache = Math.min(Runtime.getRuntime().maxMemory() / 16, MOST_DEFAULT_CACHE);
    return new StoreOptions(null, null, cache, false, false);
  }

  /**
   * A store opens only under the name that it was made with, so the host cannot pass one off as
   * another. The default is the file's name, without its folder.
   */
  public StoreOptions name(String name) {
    return new StoreOptions(requireNonNull(name), counter, cacheBytes, mustExist, acceptsRollback);
  }

  /** Refuses an older copy of the whole file. Each commit then also advances the counter. */
  public StoreOptions counter(Counter counter) {
    return new StoreOptions(name, requireNonNull(counter), cacheBytes, mustExist, acceptsRollback);
  }

  /** The heap for decrypted pages of tables. The default is a 16th of it, and at most 64 MiB. */
  public StoreOptions cacheBytes(long bytes) {
    if (bytes < 0) {
      throw new IllegalArgumentException("A cache has 0 bytes or more, not " + bytes + ".");
    }
    return new StoreOptions(name, counter, bytes, mustExist, acceptsRollback);
  }

  /** Refuses a missing file, in place of making an empty store. */
  public StoreOptions mustExist() {
    return new StoreOptions(name, counter, cacheBytes, true, acceptsRollback);
  }

  /**
   * Takes the file however old it is, and ties it to the counter that is given, or to none. It is
   * for restoring a backup or replacing a TPM. The host must not be able to ask for it.
   */
  public StoreOptions insecureAcceptRollback() {
    return new StoreOptions(name, counter, cacheBytes, mustExist, true);
  }
}

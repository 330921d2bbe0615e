package dev.cleave.store;

import dev.cleave.store.internal.Area;
import dev.cleave.store.internal.Engine;
import dev.cleave.store.internal.Freshness;
import dev.cleave.store.internal.disk.LockedFile;
import dev.cleave.store.internal.disk.Medium;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.SortedSet;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/**
 * Durable state in one encrypted file: {@link Table tables}, {@link Blob blobs} and {@link Mirror
 * mirrors}, each under a name. Every change is atomic and on the disk when it returns, and {@link
 * #transaction} makes several into one.
 *
 * <p>It is safe for any thread. Transactions run one at a time, and other threads meanwhile read
 * the last commit. A failure is a {@link StoreException}.
 */
public final class Store implements AutoCloseable {
  /** The body of a transaction. */
  public interface Action<E extends Exception> {
    void run() throws E;
  }

  /** The body of a transaction that has a result. */
  public interface Work<T extends @Nullable Object, E extends Exception> {
    T call() throws E;
  }

  private final Engine engine;

  Store(Engine engine) {
    this.engine = engine;
  }

  /** Opens a store, or makes it if there is no such file. Its folder must be granted to write. */
  public static Store open(Path file, StoreKey key) {
    return open(file, key, StoreOptions.defaults());
  }

  public static Store open(Path path, StoreKey key, StoreOptions options) {
    // This refuses a path of another file system, and keeps their code out of an image.
    Path file = path.toFile().toPath();
    String name = options.name != null ? options.name : path.toFile().getName();
    Freshness freshness = new Freshness(options.counter, options.acceptsRollback, file.toString());
    try {
      if (Files.notExists(file)) {
        if (options.mustExist) {
          throw new StoreException(
              StoreException.Reason.UNREADABLE, "The store " + file + " is missing. Put it back.");
        }
        freshness.requireUnused();
      }
      Medium medium = LockedFile.open(file, empty -> Engine.found(empty, key.sources, name));
      return new Store(new Engine(medium, key.sources, name, freshness, options.cacheBytes));
    } catch (IOException | InternalError e) {
      throw new StoreException(
          StoreException.Reason.IO,
          "The store "
              + file
              + " cannot be opened: "
              + (e instanceof NoSuchFileException ? "its folder is missing" : e.getMessage())
              + ". Its folder must exist, have room, and be listed under write in the [grants] of"
              + " cleave.toml.",
          e);
    }
  }

  /**
   * Returns a sorted map. It is empty until something is put in.
   *
   * @throws IllegalArgumentException if the name stands for something else, or had other codecs
   */
  public <K, V> Table<K, V> table(String name, Codec<K> keys, Codec<V> values) {
    return new Table<>(area(name, "table\n" + keys.name() + "\n" + values.name()), keys, values);
  }

  /** Returns a string of bytes of any length. It is empty until it is written. */
  public Blob blob(String name) {
    return new Blob(area(name, "blob"));
  }

  /**
   * Restores the graph that was last saved under a name, or else takes one from {@code fresh}. Give
   * the type as a class literal, so that the build keeps what restoring needs.
   */
  public <T> Mirror<T> mirror(String name, Class<T> type, Supplier<? extends T> fresh) {
    return new Mirror<>(area(name, "mirror"), type, fresh);
  }

  private Area area(String name, String kind) {
    Area area = new Area(engine, name, kind);
    area.check();
    return area;
  }

  /** The names under which something has been written. */
  public SortedSet<String> names() {
    return engine.read(Area::names);
  }

  /** Removes a table, blob or mirror, and returns whether there was one. */
  public boolean drop(String name) {
    return engine.transaction(new Area(engine, name, "")::drop);
  }

  /**
   * Commits all that this thread changes within {@code action}, or none of it if that throws.
   * Within another transaction it is part of that one.
   */
  public <E extends Exception> void transaction(Action<E> action) throws E {
    engine.transaction(
        () -> {
          action.run();
          return true;
        });
  }

  /** The same, with a result. One that only reads sees a single state and writes nothing. */
  public <T extends @Nullable Object, E extends Exception> T transaction(Work<T, E> work) throws E {
    return engine.transaction(work);
  }

  /**
   * Encrypts everything again under a new random key, and guards that with the latest version of
   * the store's key. It is atomic, and so needs as much room again as the data takes.
   */
  public void rotateKeys() {
    engine.rotate();
  }

  /** Reads and authenticates every page in use. Otherwise each is checked when it is first read. */
  public void verify() {
    engine.verify();
  }

  /** Lets another opener in. Nothing is lost without it. */
  @Override
  public void close() {
    engine.close();
  }
}

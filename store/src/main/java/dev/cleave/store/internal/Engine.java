package dev.cleave.store.internal;

import dev.cleave.store.Store;
import dev.cleave.store.StoreException;
import dev.cleave.store.internal.disk.Medium;
import dev.cleave.store.internal.tree.Item;
import dev.cleave.store.internal.tree.Snapshot;
import java.io.IOException;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * A store as one ordered map of byte strings. One thread at a time has a transaction and sees its
 * own changes. The others meanwhile read the last commit.
 */
public final class Engine {
  private final Medium medium;
  private final Writer writer;
  private final ReentrantLock writing = new ReentrantLock();

  /** A commit takes it from the readers before it lets their pages be used again. */
  private final ReadWriteLock reading = new ReentrantReadWriteLock();

  private volatile boolean closed;
  private long changes;

  /** A part of this transaction failed halfway. */
  private boolean spoiled;

  /** It closes the medium if it fails. */
  public Engine(
      Medium medium, List<KeySource> keys, String name, Freshness freshness, long cacheBytes)
      throws IOException {
    this.medium = medium;
    try {
      writer = new Writer(medium, new RootKeys(keys, name), freshness, cacheBytes);
    } catch (IOException | RuntimeException | Error e) {
      medium.close();
      throw e;
    }
  }

  /** Writes an empty store. */
  public static void found(Medium empty, List<KeySource> keys, String name) throws IOException {
    new Slots(empty, new RootKeys(keys, name)).found();
  }

  private void requireUsable() {
    if (closed) {
      throw new IllegalStateException("The store " + medium.place() + " is closed.");
    }
    StoreException why = writer.ended;
    if (why != null) {
      throw new StoreException(why.reason(), String.valueOf(why.getMessage()), why);
    }
  }

  /** The reader must not write, and of an item may later ask only the key. */
  public <T extends @Nullable Object> T read(Function<Snapshot, T> reader) {
    reading.readLock().lock();
    try {
      requireUsable();
      return reader.apply(writing.isHeldByCurrentThread() ? writer.working() : writer.committed());
    } finally {
      reading.readLock().unlock();
    }
  }

  public byte @Nullable [] get(byte[] key) {
    requireUsable();
    if (!writing.isHeldByCurrentThread()) {
      try {
        return valueOf(writer.committed().get(key));
      } catch (RuntimeException overtaken) {
        // Without the lock a page may have been used again since, and then does not authenticate.
      }
    }
    return this.<byte @Nullable []>read(tree -> valueOf(tree.get(key)));
  }

  private static byte @Nullable [] valueOf(@Nullable Item item) {
    return item == null ? null : item.value();
  }

  public <T extends @Nullable Object, E extends Exception> T transaction(Store.Work<T, E> work)
      throws E {
    writing.lock();
    boolean outermost = writing.getHoldCount() == 1;
    long before = changes;
    boolean done = false;
    try {
      requireUsable();
      if (outermost) {
        writer.requireOwnership();
      }
      T result = work.call();
      if (outermost && changes != before) {
        requireUnspoiled();
        writer.commit(this::exclusively);
      }
      done = true;
      return result;
    } catch (InternalError fault) {
      throw writer.faulted(fault);
    } finally {
      try {
        spoiled |= !done && changes != before;
        if (outermost && spoiled) {
          writer.abort();
          spoiled = false;
        }
      } finally {
        writing.unlock();
      }
    }
  }

  private void requireUnspoiled() {
    requireUsable();
    if (spoiled) {
      throw new IllegalStateException(
          "A part of this transaction failed after it had changed the store, so none of it is"
              + " committed. Let that exception end the transaction.");
    }
  }

  private void exclusively(Runnable step) {
    reading.writeLock().lock();
    try {
      step.run();
    } finally {
      reading.writeLock().unlock();
    }
  }

  /** Within a transaction. */
  public void put(byte[] key, byte[] value, int from, int length) {
    change();
    writer.put(key, value, from, length);
  }

  /** Within a transaction, removes the keys from one up to and without another. */
  public void removeAll(byte[] from, byte[] to) {
    for (Item item; (item = writer.working().ceiling(from)) != null; ) {
      byte[] key = item.key();
      if (Arrays.compareUnsigned(key, to) >= 0) {
        return;
      }
      remove(key);
    }
  }

  void remove(byte[] key) {
    change();
    writer.remove(key);
  }

  private void change() {
    requireUnspoiled();
    changes++;
  }

  public void rotate() {
    if (writing.isHeldByCurrentThread()) {
      throw new IllegalStateException("Rotate the keys outside a transaction.");
    }
    transaction(
        () -> {
          change();
          writer.rotate();
          return true;
        });
    // The other root still holds the old keys.
    transaction(() -> changes++);
  }

  public void verify() {
    transaction(
        () -> {
          writer.verify();
          return true;
        });
  }

  /** Waits for a transaction on another thread. */
  public void close() {
    writing.lock();
    try {
      if (!closed) {
        exclusively(() -> closed = true);
        try (medium) {
          if (writer.ended == null) {
            // For the last token.
            medium.flush();
          }
        }
      }
    } catch (IOException e) {
      throw medium.failure(e);
    } finally {
      writing.unlock();
    }
  }
}

package dev.cleave.store.internal.disk;

import dev.cleave.store.StoreException;
import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;

/**
 * Where a store's bytes lie. A crash may keep or lose each aligned 8-byte word that was written
 * since the last flush. Reading is safe for any thread, and the rest for one at a time.
 */
public interface Medium extends Closeable {
  int PAGE = 4096;

  /** For messages. */
  String place();

  long length();

  /** Adds so many zeros, or as many as fit before it throws. */
  void grow(long bytes) throws IOException;

  /** Copies, since the file can change at any moment. */
  void read(long at, byte[] into, int length) throws IOException;

  void write(long at, byte[] bytes, int from, int length) throws IOException;

  void flush() throws IOException;

  default StoreException failure(IOException cause) {
    return cause instanceof EOFException
        ? damage("it is cut short")
        : new StoreException(
            StoreException.Reason.IO,
            "The store "
                + place()
                + " cannot be read or written: "
                + cause.getMessage()
                + ". Nothing that was committed is lost. Free or mend the disk, and try again.",
            cause);
  }

  default StoreException damage(String how) {
    return new StoreException(
        StoreException.Reason.DAMAGED,
        "The store " + place() + " is damaged: " + how + ". Restore the whole file from a backup.");
  }
}

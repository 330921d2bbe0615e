package dev.cleave.store.internal.disk;

import java.io.EOFException;
import java.io.IOException;
import java.io.RandomAccessFile;

/**
 * A file that is read and written by system calls, where mapping is not to be had. It avoids
 * channels, which an interrupt of the calling thread would close.
 */
class PlainFile implements Medium {
  private static final int ZEROS_BYTES = 1 << 16;

  final LockedFile locked;
  final RandomAccessFile file;
  private volatile long length;

  PlainFile(LockedFile locked) throws IOException {
    this.locked = locked;
    file = locked.file();
    length = wholePages();
  }

  private long wholePages() throws IOException {
    return file.length() / PAGE * PAGE;
  }

  @Override
  public final String place() {
    return locked.path().toString();
  }

  @Override
  public long length() {
    return length;
  }

  /** Real zeros take their space now, so a full disk shows here and not as a fault in a mapping. */
  @Override
  public synchronized void grow(long bytes) throws IOException {
    requireWhole();
    byte[] zeros = new byte[ZEROS_BYTES];
    try {
      file.seek(length);
      for (long left = bytes; left > 0; left -= zeros.length) {
        file.write(zeros, 0, (int) Math.min(left, zeros.length));
      }
    } finally {
      length = Math.max(length, wholePages());
    }
  }

  final void requireWhole() throws IOException {
    if (file.length() < length) {
      throw new EOFException();
    }
  }

  @Override
  public synchronized void read(long at, byte[] into, int count) throws IOException {
    file.seek(at);
    file.readFully(into, 0, count);
  }

  @Override
  public synchronized void write(long at, byte[] bytes, int from, int count) throws IOException {
    file.seek(at);
    file.write(bytes, from, count);
  }

  @Override
  public void flush() throws IOException {
    requireWhole();
    file.getFD().sync();
  }

  @Override
  public final void close() throws IOException {
    locked.close();
  }
}

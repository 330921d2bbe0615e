package dev.cleave.boundary.io;

import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** An {@link InputStream} on the other side. */
public abstract class RemoteInputStream extends InputStream {

  /** Up to {@code max} bytes, or null at the end. */
  public abstract byte @Nullable [] pull(int max) throws IOException;

  public static byte @Nullable [] pull(InputStream real, int max) throws IOException {
    byte[] buffer = new byte[Math.min(max, Pieces.MOST)];
    int count = real.read(buffer, 0, buffer.length);
    return count < 0 ? null : count == buffer.length ? buffer : Arrays.copyOf(buffer, count);
  }

  @Override
  public final int read(byte[] buffer, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, buffer.length);
    byte[] piece = length == 0 ? new byte[0] : pull(length);
    if (piece == null) {
      return -1;
    }
    if (piece.length > length) {
      throw new IOException("the other side returned more than was asked for");
    }
    System.arraycopy(piece, 0, buffer, offset, piece.length);
    return piece.length;
  }

  @Override
  public abstract int read() throws IOException;

  public static int read(InputStream real) throws IOException {
    return real.read();
  }

  @Override
  public abstract int available() throws IOException;

  public static int available(InputStream real) throws IOException {
    return real.available();
  }

  @Override
  public abstract boolean markSupported();

  public static boolean markSupported(InputStream real) {
    return real.markSupported();
  }

  @Override
  public abstract void mark(int limit);

  public static void mark(InputStream real, int limit) {
    real.mark(limit);
  }

  @Override
  public abstract void reset() throws IOException;

  public static void reset(InputStream real) throws IOException {
    real.reset();
  }

  @Override
  public abstract void close() throws IOException;

  public static void close(InputStream real) throws IOException {
    real.close();
  }
}

package dev.cleave.boundary.io;

import java.io.IOException;
import java.io.Reader;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** A {@link Reader} on the other side. */
public abstract class RemoteReader extends Reader {
  /** Up to {@code max} chars, or null at the end. */
  public abstract @Nullable String pull(int max) throws IOException;

  public static @Nullable String pull(Reader real, int max) throws IOException {
    char[] buffer = new char[Math.min(max, Pieces.MOST)];
    int count = real.read(buffer, 0, buffer.length);
    return count < 0 ? null : new String(buffer, 0, count);
  }

  @Override
  public final int read(char[] buffer, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, buffer.length);
    String piece = length == 0 ? "" : pull(length);
    if (piece == null) {
      return -1;
    }
    if (piece.length() > length) {
      throw new IOException("the other side returned more than was asked for");
    }
    piece.getChars(0, piece.length(), buffer, offset);
    return piece.length();
  }

  @Override
  public abstract boolean ready() throws IOException;

  public static boolean ready(Reader real) throws IOException {
    return real.ready();
  }

  @Override
  public abstract void close() throws IOException;

  public static void close(Reader real) throws IOException {
    real.close();
  }
}

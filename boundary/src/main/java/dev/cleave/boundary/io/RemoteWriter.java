package dev.cleave.boundary.io;

import java.io.IOException;
import java.io.Writer;
import java.util.Objects;

/** A {@link Writer} on the other side. */
public abstract class RemoteWriter extends Writer {
  public abstract void push(String piece) throws IOException;

  public static void push(Writer real, String piece) throws IOException {
    real.write(piece);
  }

  @Override
  public final void write(char[] buffer, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, buffer.length);
    for (int done = 0, count; done < length; done += count) {
      count = Math.min(length - done, Pieces.MOST);
      push(new String(buffer, offset + done, count));
    }
  }

  @Override
  public abstract void flush() throws IOException;

  public static void flush(Writer real) throws IOException {
    real.flush();
  }

  @Override
  public abstract void close() throws IOException;

  public static void close(Writer real) throws IOException {
    real.close();
  }
}

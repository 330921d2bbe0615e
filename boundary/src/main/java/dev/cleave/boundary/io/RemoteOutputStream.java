package dev.cleave.boundary.io;

import java.io.IOException;
import java.io.OutputStream;

/** An {@link OutputStream} on the other side. */
public abstract class RemoteOutputStream extends OutputStream {
  public abstract void push(byte[] piece) throws IOException;

  public static void push(OutputStream real, byte[] piece) throws IOException {
    real.write(piece, 0, piece.length);
  }

  @Override
  public final void write(byte[] buffer, int offset, int length) throws IOException {
    Pieces.send(buffer, offset, length, piece -> push(piece));
  }

  @Override
  public abstract void write(int b) throws IOException;

  public static void write(OutputStream real, int b) throws IOException {
    real.write(b);
  }

  @Override
  public abstract void flush() throws IOException;

  public static void flush(OutputStream real) throws IOException {
    real.flush();
  }

  @Override
  public abstract void close() throws IOException;

  public static void close(OutputStream real) throws IOException {
    real.close();
  }
}

package dev.cleave.boundary.io;

import java.io.DataOutput;
import java.io.IOException;

/**
 * A {@link DataOutput} on the other side, which sees only the range of a buffer that is written.
 */
public abstract class RemoteDataOutput implements DataOutput {
  public abstract void push(byte[] piece) throws IOException;

  public static void push(DataOutput real, byte[] piece) throws IOException {
    real.write(piece);
  }

  @Override
  public final void write(byte[] buffer) throws IOException {
    write(buffer, 0, buffer.length);
  }

  @Override
  public final void write(byte[] buffer, int offset, int length) throws IOException {
    Pieces.send(buffer, offset, length, piece -> push(piece));
  }
}

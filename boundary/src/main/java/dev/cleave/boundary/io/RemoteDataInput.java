package dev.cleave.boundary.io;

import java.io.DataInput;
import java.io.IOException;
import java.util.Objects;

/** A {@link DataInput} on the other side. Its other methods cross as they are. */
public abstract class RemoteDataInput implements DataInput {
  /** Exactly {@code count} bytes. */
  public abstract byte[] pull(int count) throws IOException;

  public static byte[] pull(DataInput real, int count) throws IOException {
    byte[] piece = new byte[Math.min(count, Pieces.MOST)];
    real.readFully(piece);
    return piece;
  }

  @Override
  public final void readFully(byte[] buffer) throws IOException {
    readFully(buffer, 0, buffer.length);
  }

  @Override
  public final void readFully(byte[] buffer, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, buffer.length);
    for (int done = 0, count; done < length; done += count) {
      count = Math.min(length - done, Pieces.MOST);
      byte[] piece = pull(count);
      if (piece.length != count) {
        throw new IOException("the other side returned another length than was asked for");
      }
      System.arraycopy(piece, 0, buffer, offset + done, count);
    }
  }
}

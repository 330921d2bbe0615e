package dev.cleave.boundary.io;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.WritableByteChannel;

/** A {@link WritableByteChannel} on the other side, which sees only a buffer's remaining bytes. */
public abstract class RemoteWritableChannel implements WritableByteChannel {
  /** Returns how many of the bytes were taken. */
  public abstract int push(byte[] piece) throws IOException;

  public static int push(WritableByteChannel real, byte[] piece) throws IOException {
    return real.write(ByteBuffer.wrap(piece));
  }

  @Override
  public final int write(ByteBuffer buffer) throws IOException {
    int start = buffer.position();
    byte[] piece;
    int taken;
    do {
      piece = new byte[Math.min(buffer.remaining(), Pieces.MOST)];
      buffer.get(buffer.position(), piece);
      taken = push(piece);
      if (taken < 0 || taken > piece.length) {
        throw new IOException("the other side took more than it was given");
      }
      buffer.position(buffer.position() + taken);
    } while (taken == piece.length && buffer.hasRemaining());
    return buffer.position() - start;
  }
}

package dev.cleave.boundary.io;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.ReadableByteChannel;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** A {@link ReadableByteChannel} on the other side. */
public abstract class RemoteReadableChannel implements ReadableByteChannel {
  /** Up to {@code max} bytes, or null at the end. */
  public abstract byte @Nullable [] pull(int max) throws IOException;

  public static byte @Nullable [] pull(ReadableByteChannel real, int max) throws IOException {
    byte[] piece = new byte[Math.min(max, Pieces.MOST)];
    int count = real.read(ByteBuffer.wrap(piece));
    return count < 0 ? null : Arrays.copyOf(piece, count);
  }

  @Override
  public final int read(ByteBuffer buffer) throws IOException {
    byte[] piece = pull(buffer.remaining());
    if (piece == null) {
      return -1;
    }
    if (piece.length > buffer.remaining()) {
      throw new IOException("the other side returned more than was asked for");
    }
    buffer.put(piece);
    return piece.length;
  }
}

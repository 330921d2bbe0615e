package dev.cleave.store.internal.graph;

import dev.cleave.store.internal.Text;
import dev.cleave.store.internal.block.Blocks;
import java.lang.reflect.Array;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;

/**
 * Writes a stream in pieces. Where they end depends on the nearby bytes and not on the position, so
 * an insertion changes one piece and not all that follow. No number spans two pieces.
 */
public final class Output {
  public static final int MOST_BYTES = Blocks.USUAL;

  /** An array of this size has pieces of its own. */
  private static final int LARGE_BYTES = 1 << 12;

  private static final int LEAST_BYTES = 1 << 13;
  private static final int MEAN_EXTRA_BYTES = 1 << 13;
  private static final int WINDOW = 32;

  /** Takes each piece, and does not keep the array. */
  public interface Sink {
    void accept(byte[] piece, int length);
  }

  private final Sink sink;
  private final ByteBuffer piece;
  private int lastBoundary;

  public Output(Sink sink, byte[] room) {
    this.sink = sink;
    piece = ByteBuffer.wrap(room).order(ByteOrder.LITTLE_ENDIAN);
  }

  ByteBuffer room(int bytes) {
    if (piece.remaining() < bytes) {
      cut();
    }
    return piece;
  }

  void cut() {
    if (piece.position() > 0) {
      sink.accept(piece.array(), piece.position());
      piece.clear();
      lastBoundary = 0;
    }
  }

  /** Between two values. The longer the last one was, the likelier a piece ends here. */
  void boundary() {
    int end = piece.position();
    int passed = end - lastBoundary;
    lastBoundary = end;
    if (end >= LEAST_BYTES) {
      long hash = 0;
      for (int at = end - WINDOW; at < end; at += Long.BYTES) {
        hash = (Long.rotateLeft(hash, 29) + piece.getLong(at)) * 0x9e3779b97f4a7c15L;
      }
      if ((hash >>> Integer.SIZE) % MEAN_EXTRA_BYTES < passed) {
        cut();
      }
    }
  }

  /** Seven bits in each byte, the lowest first. */
  void count(long value) {
    long left = value;
    for (; left >= 0x80; left >>>= 7) {
      room(1).put((byte) (left | 0x80));
    }
    room(1).put((byte) left);
  }

  void text(String value) {
    array(Primitive.BYTE, Text.encode(value));
  }

  void array(Primitive type, Object array) {
    int length = Array.getLength(array);
    count(length);
    boolean large = (long) length * type.bytes >= LARGE_BYTES;
    if (large) {
      cut();
    }
    for (int done = 0, part; done < length; done += part) {
      part = Math.min(length - done, room(type.bytes).remaining() / type.bytes);
      int end = piece.position() + part * type.bytes;
      type.put(piece, array, done, part);
      piece.position(end);
    }
    if (large) {
      cut();
    }
  }
}

package dev.cleave.store.internal.graph;

import dev.cleave.store.internal.Text;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.function.Supplier;

/** Reads what an {@link Output} wrote. Its bytes have been authenticated. */
public final class Input {
  private final Supplier<ByteBuffer> pieces;
  private ByteBuffer piece = ByteBuffer.allocate(0);

  public Input(Supplier<ByteBuffer> pieces) {
    this.pieces = pieces;
  }

  ByteBuffer next() {
    if (!piece.hasRemaining()) {
      piece = pieces.get().order(ByteOrder.LITTLE_ENDIAN);
    }
    return piece;
  }

  long count() {
    long value = 0;
    for (int shift = 0; ; shift += 7) {
      byte part = next().get();
      value |= (part & 0x7fL) << shift;
      if (part >= 0) {
        return value;
      }
    }
  }

  String text() {
    return Text.decode((byte[]) array(Primitive.BYTE));
  }

  Object array(Primitive type) {
    int length = (int) count();
    Object array = type.newArray(length);
    for (int done = 0, part; done < length; done += part) {
      part = Math.min(length - done, next().remaining() / type.bytes);
      int end = piece.position() + part * type.bytes;
      type.get(piece, array, done, part);
      piece.position(end);
    }
    return array;
  }
}

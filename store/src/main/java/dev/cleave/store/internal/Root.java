package dev.cleave.store.internal;

import dev.cleave.store.internal.block.DataKeys;
import dev.cleave.store.internal.block.Ref;
import dev.cleave.store.internal.disk.Medium;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/**
 * A store's state: its last checkpoint, and the small changes since.
 *
 * @param count what the monotonic counter reads once this is committed, or 0 without one
 * @param length the least that the file has
 */
@SuppressWarnings("ArrayRecordComponent") // Never compared or printed.
record Root(long count, long length, DataKeys keys, @Nullable Ref bitmap, byte[] tree, byte[] log) {
  static Root empty() {
    return new Root(0, 2L * Medium.PAGE, DataKeys.fresh(), null, new byte[0], new byte[0]);
  }

  static Root read(ByteBuffer in) {
    long count = in.getLong();
    long length = in.getLong();
    DataKeys keys = DataKeys.read(in);
    byte[] bitmap = sized(in);
    return new Root(
        count, length, keys, bitmap.length == 0 ? null : Ref.read(bitmap, 0), sized(in), sized(in));
  }

  private static byte[] sized(ByteBuffer in) {
    byte[] bytes = new byte[in.getChar()];
    in.get(bytes);
    return bytes;
  }

  void writeTo(ByteBuffer out) {
    keys.writeTo(out.putLong(count).putLong(length));
    out.putChar((char) (bitmap == null ? 0 : Ref.BYTES));
    if (bitmap != null) {
      bitmap.writeTo(out);
    }
    out.putChar((char) tree.length).put(tree).putChar((char) log.length).put(log);
  }

  int bytes() {
    return 2 * Long.BYTES
        + keys.bytes()
        + 3 * Character.BYTES
        + Ref.BYTES
        + tree.length
        + log.length;
  }

  Root with(DataKeys others) {
    return new Root(count, length, others, bitmap, tree, log);
  }

  Root counted(long next) {
    return new Root(next, length, keys, bitmap, tree, log);
  }
}

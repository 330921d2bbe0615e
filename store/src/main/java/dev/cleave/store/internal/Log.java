package dev.cleave.store.internal;

import dev.cleave.store.internal.tree.Item;
import dev.cleave.store.internal.tree.Tree;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The changes since the last checkpoint, while they fit in a root. Each is the lengths of a key and
 * a value in 2 bytes each, the key and the value. A length of -1 removes the key.
 */
final class Log {
  private final ByteBuffer changes = ByteBuffer.allocate(Slots.ROOM);
  private boolean overflowed;

  static void replay(byte[] log, Tree tree) {
    for (ByteBuffer in = ByteBuffer.wrap(log); in.hasRemaining(); ) {
      byte[] key = new byte[in.getShort()];
      int length = in.getShort();
      in.get(key);
      if (length < 0) {
        tree.remove(key);
      } else {
        tree.put(key, log, in.position(), length);
        in.position(in.position() + length);
      }
    }
  }

  void add(byte[] key, byte[] value, int from, int length) {
    overflowed |=
        length > Item.MOST_INLINE
            || 2 * Short.BYTES + key.length + Math.max(length, 0) > changes.remaining();
    if (!overflowed) {
      changes.putShort((short) key.length).putShort((short) length).put(key);
      changes.put(value, from, Math.max(length, 0));
    }
  }

  void overflow() {
    overflowed = true;
  }

  /** Null if only a checkpoint can hold the changes. */
  byte @Nullable [] toBytes() {
    return overflowed ? null : Arrays.copyOf(changes.array(), changes.position());
  }

  void resetTo(byte[] committed) {
    changes.clear().put(committed);
    overflowed = false;
  }
}

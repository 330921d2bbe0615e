package dev.cleave.store.internal.tree;

import dev.cleave.store.internal.block.Blocks;
import dev.cleave.store.internal.block.Ref;
import java.nio.ByteBuffer;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * An entry of a leaf. Its value is a 0 and the bytes, or a 1 and the {@link Ref} of their block.
 */
public final class Item {
  /** The longest value that lies in its leaf. */
  public static final int MOST_INLINE = 2000;

  private final Blocks blocks;
  private final Node leaf;
  private final int index;

  Item(Blocks blocks, Node leaf, int index) {
    this.blocks = blocks;
    this.leaf = leaf;
    this.index = index;
  }

  static byte[] stored(Blocks blocks, byte[] value, int from, int length) {
    if (length <= MOST_INLINE) {
      return ByteBuffer.allocate(1 + length).put(1, value, from, length).array();
    }
    ByteBuffer out = ByteBuffer.allocate(1 + Ref.BYTES).put((byte) 1);
    return blocks.write(value, from, length).writeTo(out).array();
  }

  @Nullable Ref block() {
    int at = leaf.valueAt(index);
    return leaf.bytes[at] == 0 ? null : Ref.read(leaf.bytes, at + 1);
  }

  public byte[] key() {
    return leaf.key(index);
  }

  public byte[] value() {
    Ref block = block();
    return block != null
        ? blocks.read(block)
        : Arrays.copyOfRange(leaf.bytes, leaf.valueAt(index) + 1, leaf.endOf(index));
  }

  /** Puts the value at the start of an array, and returns its length. */
  public int copyTo(byte[] into) {
    Ref block = block();
    if (block != null) {
      blocks.read(block, into);
      return block.length();
    }
    int from = leaf.valueAt(index) + 1;
    System.arraycopy(leaf.bytes, from, into, 0, leaf.endOf(index) - from);
    return leaf.endOf(index) - from;
  }
}

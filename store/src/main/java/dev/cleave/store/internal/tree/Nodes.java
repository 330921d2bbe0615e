package dev.cleave.store.internal.tree;

import dev.cleave.store.internal.block.Blocks;
import dev.cleave.store.internal.block.Ref;
import java.nio.ByteBuffer;
import org.jspecify.annotations.Nullable;

/** Reads and writes nodes, and keeps some that were checked. Any thread may read. */
final class Nodes {
  /** A node with its offsets, in memory. */
  private static final int NODE_BYTES = 4800;

  private final Blocks blocks;
  private final @Nullable Node[] cache;

  Nodes(Blocks blocks, long cacheBytes) {
    this.blocks = blocks;
    cache = new Node[(int) Math.max(1, Math.min(cacheBytes / NODE_BYTES, 1 << 24))];
  }

  Node child(Node branch, int index) {
    Node unwritten = branch.unwritten(index);
    if (unwritten != null) {
      return unwritten;
    }
    int at = branch.refAt(index);
    ByteBuffer ref = ByteBuffer.wrap(branch.bytes);
    Node known = cache[ref.getInt(at) % cache.length];
    if (known != null
        && known.hasTag(ref.getLong(at + Ref.TAG), ref.getLong(at + Ref.TAG + Long.BYTES))) {
      return known;
    }
    Ref block = Ref.read(branch.bytes, at);
    return keep(block, Node.parse(blocks.read(block)));
  }

  /** Frees the block of a child that is being replaced, and returns whether it had one. */
  boolean release(Node branch, int index) {
    boolean written = branch.unwritten(index) == null;
    if (written) {
      blocks.release(Ref.read(branch.bytes, branch.refAt(index)));
    }
    return written;
  }

  /** Writes a child whose own children are written, and notes that in its parent's new bytes. */
  void write(Node child, byte[] parent, int at) {
    Ref block = blocks.write(child.bytes, 0, child.bytes.length);
    block.writeTo(ByteBuffer.wrap(parent, at, Ref.BYTES));
    keep(block, child);
  }

  private Node keep(Ref block, Node node) {
    Node kept = node.keptAs(block);
    cache[block.page() % cache.length] = kept;
    return kept;
  }
}

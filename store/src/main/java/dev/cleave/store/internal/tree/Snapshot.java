package dev.cleave.store.internal.tree;

import dev.cleave.store.internal.block.Blocks;
import dev.cleave.store.internal.block.Ref;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/** The tree at one moment. It is good only until the pages that it refers to are used again. */
public final class Snapshot {
  private final Blocks blocks;
  private final Nodes nodes;

  /** A branch with the tree's root as its only child, or with none. */
  final Node top;

  private final int unwritten;

  Snapshot(Blocks blocks, Nodes nodes, Node top, int unwritten) {
    this.unwritten = unwritten;
    this.blocks = blocks;
    this.nodes = nodes;
    this.top = top;
  }

  /** No fewer than the nodes that are only in memory, but for a new root. */
  public int unwritten() {
    return unwritten;
  }

  public @Nullable Item get(byte[] key) {
    Node node = top;
    while (!node.isLeaf() && node.count() > 0) {
      node = nodes.child(node, node.childFor(key));
    }
    int index = node.search(key);
    return index < 0 ? null : new Item(blocks, node, index);
  }

  /** The first entry from a key on. */
  public @Nullable Item ceiling(byte[] key) {
    return nearest(top, key, 1);
  }

  /** The last entry before a key. */
  public @Nullable Item lower(byte[] key) {
    return nearest(top, key, -1);
  }

  private @Nullable Item nearest(Node node, byte[] key, int step) {
    if (node.isLeaf()) {
      int index = position(node, key) + Math.min(step, 0);
      return index >= 0 && index < node.count() ? new Item(blocks, node, index) : null;
    }
    Item found = null;
    for (int i = node.childFor(key); found == null && i >= 0 && i < node.count(); i += step) {
      found = nearest(nodes.child(node, i), key, step);
    }
    return found;
  }

  private static int position(Node leaf, byte[] key) {
    int found = leaf.search(key);
    return found >= 0 ? found : ~found;
  }

  /** How many keys come before one. */
  public long rank(byte[] key) {
    long before = 0;
    Node node = top;
    while (!node.isLeaf() && node.count() > 0) {
      int index = node.childFor(key);
      before += node.totalBefore(index);
      node = nodes.child(node, index);
    }
    return before + position(node, key);
  }

  /** Reads every block from the file, past the cache, and returns their pages. */
  public BitSet verify() {
    BitSet pages = new BitSet();
    verify(top, pages);
    return pages;
  }

  private void verify(Node node, BitSet pages) {
    for (int i = 0; i < node.count(); i++) {
      if (node.isLeaf()) {
        Ref block = new Item(blocks, node, i).block();
        if (block != null) {
          read(block, pages);
        }
      } else {
        Node child = node.unwritten(i);
        verify(
            child != null ? child : Node.parse(read(Ref.read(node.bytes, node.refAt(i)), pages)),
            pages);
      }
    }
  }

  private byte[] read(Ref block, BitSet pages) {
    pages.set(block.page(), block.page() + block.pages());
    return blocks.read(block);
  }
}

package dev.cleave.store.internal.tree;

import dev.cleave.store.internal.block.Blocks;
import dev.cleave.store.internal.block.Ref;
import dev.cleave.store.internal.disk.Medium;
import java.nio.ByteBuffer;

/** A B+ tree that copies the path to each change. For the thread that writes. */
public final class Tree {
  /** A node under this size joins a neighbour when it loses an entry. */
  private static final int LEAST_BYTES = Medium.PAGE / 4;

  /** More changed nodes than this are written early, so a transaction may exceed the heap. */
  private static final int MOST_UNWRITTEN = 1024;

  private final Blocks blocks;
  private final Nodes nodes;
  private Node top;
  private int unwritten;
  private boolean freedValue;

  /** {@code root} is what {@link #write} returned. */
  public Tree(Blocks blocks, byte[] root, long cacheBytes) {
    this.blocks = blocks;
    nodes = new Nodes(blocks, cacheBytes);
    top = root.length == 0 ? Node.NO_CHILDREN : Node.above(root);
  }

  public Snapshot snapshot() {
    return new Snapshot(blocks, nodes, top, unwritten);
  }

  public void revertTo(Snapshot earlier) {
    top = earlier.top;
    unwritten = earlier.unwritten();
    freedValue = false;
  }

  public void put(byte[] key, byte[] value, int from, int length) {
    Node entry = Node.leaf(key, Item.stored(blocks, value, from, length));
    top = top.count() == 0 ? Node.above(entry) : change(top, key, entry);
    while (top.count() > 1) {
      top = split(top, false);
    }
  }

  /** The key must be there. */
  public void remove(byte[] key) {
    top = change(top, key, Node.NO_ENTRIES);
    while (top.count() > 1) {
      top = split(top, false);
    }
    for (Node root; top.count() == 1 && (root = top.unwritten(0)) != null; top = root) {
      if (root.isLeaf() || root.count() > 1) {
        break;
      }
    }
  }

  /** Puts the entries of a leaf, one or none, in the key's place. */
  private Node change(Node node, byte[] key, Node entry) {
    if (node.isLeaf()) {
      int index = node.search(key);
      if (index < 0) {
        return node.replace(~index, ~index, entry);
      }
      Ref old = new Item(blocks, node, index).block();
      if (old != null) {
        blocks.release(old);
        freedValue = true;
      }
      return node.replace(index, index + 1, entry);
    }
    int index = node.childFor(key);
    Node child = change(take(node, index), key, entry);
    if (child.count() == 0) {
      return node.replace(index, index + 1, Node.NO_CHILDREN);
    }
    if (entry.count() == 0 && child.bytes.length < LEAST_BYTES && node.count() > 1) {
      int left = Math.max(0, index - 1);
      Node joined =
          left < index ? take(node, left).followedBy(child) : child.followedBy(take(node, 1));
      return node.replace(left, left + 2, split(joined, false));
    }
    boolean appended =
        child.bytes.length > Medium.PAGE
            && index == node.count() - 1
            && child.childFor(key) == child.count() - 1;
    return node.replace(index, index + 1, split(child, appended));
  }

  private Node take(Node branch, int index) {
    Node child = nodes.child(branch, index);
    if (nodes.release(branch, index)) {
      unwritten++;
    }
    return child;
  }

  /** A branch above pieces that fit a page. Keys that come in order leave full ones behind. */
  private Node split(Node node, boolean appended) {
    if (node.bytes.length <= Medium.PAGE || node.count() == 1) {
      return Node.above(node);
    }
    unwritten++;
    int cut = appended ? node.count() - 1 : node.middle();
    return split(node.replace(cut, node.count(), node.empty()), false)
        .followedBy(split(node.replace(0, cut, node.empty()), false));
  }

  /** Whether a value's block was given up since the last write. */
  public boolean hasFreedValue() {
    return freedValue;
  }

  public boolean isHeavy() {
    return unwritten > MOST_UNWRITTEN;
  }

  /** Writes the nodes that changed, or else every block anew, and returns what finds the root. */
  public byte[] write(boolean everything) {
    top = written(top, everything);
    unwritten = 0;
    freedValue = false;
    return top.count() == 0 ? new byte[0] : top.value(0);
  }

  private Node written(Node node, boolean everything) {
    if (node.isLeaf() && !everything) {
      return node;
    }
    byte[] patched = node.bytes.clone();
    for (int i = 0; i < node.count(); i++) {
      if (node.isLeaf()) {
        Ref old = new Item(blocks, node, i).block();
        if (old != null) {
          Ref moved = blocks.write(blocks.read(old), 0, old.length());
          moved.writeTo(ByteBuffer.wrap(patched, node.refAt(i), Ref.BYTES));
          blocks.release(old);
        }
      } else if (everything || node.unwritten(i) != null) {
        nodes.write(written(take(node, i), everything), patched, node.refAt(i));
      }
    }
    return node.written(patched);
  }
}

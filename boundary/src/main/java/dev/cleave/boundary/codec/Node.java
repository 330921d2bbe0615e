package dev.cleave.boundary.codec;

import dev.cleave.boundary.Message;
import org.jspecify.annotations.Nullable;

/** A composite object while it is being decoded. */
final class Node {
  final int number;
  final int depth;
  final Cell cell;
  final Composite codec;
  final int scalarsAt;
  final @Nullable Object shell;
  final @Nullable Node parent;

  /** The parts so far. A part that is not yet whole stands here as its node. */
  final @Nullable Object[] parts;

  int filled;

  /** The earliest unfinished object that this one leads back to: Tarjan's low link. */
  int low = Integer.MAX_VALUE;

  /** What others may point to: the shell from the start, or else the finished object. */
  @Nullable Object value;

  boolean joined;

  Node(
      int number,
      Cell cell,
      int scalarsAt,
      @Nullable Object shell,
      @Nullable Object[] parts,
      int filled,
      @Nullable Node parent) {
    this.number = number;
    this.cell = cell;
    this.codec = (Composite) cell.type.codec();
    this.depth = parent == null ? 1 : parent.depth + 1;
    this.scalarsAt = scalarsAt;
    this.shell = shell;
    this.parts = parts;
    this.filled = filled;
    this.parent = parent;
    this.value = shell == null ? null : codec.expose(shell);
  }

  /** Builds or fills the object from parts that all exist. */
  Object join(Message in, @Nullable Object[] from) {
    int resume = in.position();
    in.seek(scalarsAt);
    Object made = codec.join(shell, in, from);
    in.seek(resume);
    joined = true;
    if (value == null) {
      value = made;
    }
    return value;
  }
}

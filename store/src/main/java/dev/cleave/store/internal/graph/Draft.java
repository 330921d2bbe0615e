package dev.cleave.store.internal.graph;

import org.jspecify.annotations.Nullable;

/** An object that is being restored. Its parts may be drafts too. */
final class Draft {
  final long number;
  final Shape shape;
  final @Nullable Object[] parts;
  @Nullable Object object;

  /** The part to read, and later to resolve. */
  int next;

  /** Some part was a draft. */
  boolean waits;

  boolean begun;
  boolean finished;

  /** Finishing it would fill a set or a map. */
  boolean compares;

  Draft(long number, Shape shape, int parts) {
    this.number = number;
    this.shape = shape;
    this.parts = new Object[parts];
    object = shape.allocate(parts);
  }

  /** Once no part is a draft. */
  Object finish() {
    finished = true;
    object = shape.finish(object, parts);
    return object;
  }
}

package dev.cleave.boundary.codec;

/** How the objects of one class cross. */
public abstract sealed class Codec permits Leaf, Composite {
  /** Whether two references to one object must arrive as two references to one copy. */
  final boolean hasIdentity;

  Codec(boolean hasIdentity) {
    this.hasIdentity = hasIdentity;
  }
}

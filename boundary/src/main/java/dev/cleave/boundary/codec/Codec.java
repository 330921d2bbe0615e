package dev.cleave.boundary.codec;

import org.jspecify.annotations.Nullable;

/** How the objects of one class cross. */
public abstract sealed class Codec permits Leaf, Flat, Composite {
  /** Whether two references to one object must arrive as two references to one copy. */
  final boolean hasIdentity;

  Codec(boolean hasIdentity) {
    this.hasIdentity = hasIdentity;
  }

  /** A cheap hash of state that cannot change, or 0. It only speeds up finding repeats. */
  public int contentHash(Object value) {
    return 0;
  }

  /** For {@link #contentHash}. A long string is not worth reading twice. */
  public static int hashOf(@Nullable Object part) {
    return part instanceof String text && text.length() <= 256 ? text.hashCode() : 0;
  }
}

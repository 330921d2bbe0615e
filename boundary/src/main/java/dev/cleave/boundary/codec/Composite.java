package dev.cleave.boundary.codec;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.Refusal;
import org.jspecify.annotations.Nullable;

/**
 * The codec of a class whose objects are a fixed number of scalar bytes and some parts. It never
 * visits the parts itself, so no depth of nesting can overflow the stack.
 *
 * <p>Generated codecs override only the direction that their side needs.
 */
public abstract non-sealed class Composite extends Codec {
  /** The part count of a collection or array. */
  public static final int ANY = -1;

  final int scalarBytes;
  final int partCount;

  protected Composite(int scalarBytes, int partCount) {
    super(true);
    this.scalarBytes = scalarBytes;
    this.partCount = partCount;
  }

  public final int scalarBytes() {
    return scalarBytes;
  }

  public final int partCount() {
    return partCount;
  }

  /** Writes all but the parts, and returns those. */
  final @Nullable Object[] writeHead(Object value, Message out) {
    @Nullable Object[] parts = split(value, out);
    if (partCount == ANY) {
      out.writeInt(parts.length);
    }
    return parts;
  }

  /** Writes the scalars and returns the parts, in an array that nothing else changes. */
  public @Nullable Object[] split(Object value, Message out) {
    throw new Refusal(value.getClass().getName() + " does not cross in this direction");
  }

  /**
   * Makes the empty object that a cycle can point back to, or returns null if the object can be
   * made only from its parts. {@code in} stands at the scalars.
   */
  public @Nullable Object allocate(Message in, int parts) {
    return null;
  }

  /** Fills what {@link #allocate} made, or builds the object. {@code in} stands at the scalars. */
  public Object join(@Nullable Object shell, Message in, @Nullable Object[] parts) {
    throw new Refusal("the class does not cross in this direction");
  }

  /** The object that others see, where the shell is its hidden backing store. */
  public Object expose(Object shell) {
    return shell;
  }

  /** Whether joining hashes or compares the parts. Such a join may be repeated. */
  public boolean isKeyed() {
    return false;
  }
}

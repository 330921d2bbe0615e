package dev.cleave.boundary.codec;

import dev.cleave.boundary.Message;
import java.util.IdentityHashMap;
import org.jspecify.annotations.Nullable;

/**
 * Writes the values of one message, for one thread at a time.
 *
 * <p>A value is a 16-bit tag and then: nothing for null; the number of an earlier object for a
 * repeat; a leaf's bytes; or a composite's scalars, its part count unless fixed, and its parts.
 */
public final class Encoder {
  private static final int RETAINED_OBJECTS = 32;

  private static final class Frame {
    final @Nullable Object[] parts;
    final @Nullable Frame parent;
    int next;

    Frame(@Nullable Object[] parts, @Nullable Frame parent) {
      this.parts = parts;
      this.parent = parent;
    }
  }

  private final TypeTable types;

  /** Also keeps the proxies among the values alive until the peer has read their handles. */
  private @Nullable IdentityHashMap<Object, Integer> numbers;

  public Encoder(TypeTable types) {
    this.types = types;
  }

  public void write(@Nullable Object root, Message out) {
    Frame top = open(root, out, null);
    while (top != null) {
      Object part = top.parts[top.next++];
      // A frame is dropped before its last part is written, so a chain needs no stack at all.
      top = open(part, out, top.next == top.parts.length ? top.parent : top);
    }
  }

  private @Nullable Frame open(@Nullable Object value, Message out, @Nullable Frame parent) {
    if (value == null) {
      out.writeChar((char) TypeTable.NULL_TAG);
      return parent;
    }
    WireType type = types.toSend(value.getClass());
    Codec codec = type.codec();
    if (codec instanceof Leaf leaf && !leaf.hasIdentity()) {
      out.writeChar((char) type.tag);
      leaf.write(value, out);
      return parent;
    }
    if (numbers == null) {
      numbers = new IdentityHashMap<>();
    }
    Integer earlier = numbers.get(value);
    if (earlier != null) {
      out.writeChar((char) TypeTable.REPEAT_TAG);
      out.writeInt(earlier);
      return parent;
    }
    out.writeChar((char) type.tag);
    if (codec instanceof Leaf leaf) {
      leaf.write(value, out);
      numbers.put(value, numbers.size());
      return parent;
    }
    numbers.put(value, numbers.size());
    Composite composite = (Composite) codec;
    @Nullable Object[] parts = composite.split(value, out);
    if (composite.partCount == Composite.ANY) {
      out.writeInt(parts.length);
    }
    return parts.length == 0 ? parent : new Frame(parts, parent);
  }

  /** Takes back the references of a message that will not be sent, and forgets it. */
  public void retract() {
    if (numbers != null) {
      for (Object value : numbers.keySet()) {
        if (types.toSend(value.getClass()).codec() instanceof Leaf leaf) {
          leaf.retract(value);
        }
      }
    }
    reset();
  }

  public void reset() {
    if (numbers != null && numbers.size() > RETAINED_OBJECTS) {
      numbers = null;
    } else if (numbers != null && !numbers.isEmpty()) {
      numbers.clear();
    }
  }
}

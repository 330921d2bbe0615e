package dev.cleave.store.internal.graph;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.Deque;
import org.jspecify.annotations.Nullable;

/**
 * Writes a graph depth first, with a stack of its own. A value is a leaf, or a tag and a number. An
 * object's first mention goes on with its shape's number, and its count of parts and those. A
 * shape's first mention goes on with its name and those of its fields.
 */
public final class GraphWriter {
  private static final class Frame {
    final Shape shape;
    final @Nullable Object[] parts;
    int next;

    Frame(Shape shape, @Nullable Object[] parts) {
      this.shape = shape;
      this.parts = parts;
    }
  }

  private final Output out;
  private final Numbering numbering;
  private final Deque<Frame> stack = new ArrayDeque<>();

  public GraphWriter(Output out, Numbering numbering) {
    this.out = out;
    this.numbering = numbering;
  }

  public void write(Object root) {
    try {
      value(root);
      for (Frame top; (top = stack.peek()) != null; ) {
        if (top.next == top.parts.length) {
          stack.pop();
        } else {
          out.boundary();
          value(top.parts[top.next++]);
        }
      }
    } catch (IllegalArgumentException refusal) {
      throw new IllegalArgumentException(refusal.getMessage() + holder(), refusal);
    }
    out.cut();
  }

  private String holder() {
    for (Frame frame : stack) {
      if (!frame.shape.fields().isEmpty()) {
        return " It is in "
            + frame.shape.name
            + "."
            + frame.shape.fields().get(frame.next - 1)
            + ".";
      }
    }
    return "";
  }

  private void value(@Nullable Object value) {
    if (Leaves.write(value, out)) {
      return;
    }
    out.room(1).put(Leaves.OBJECT);
    if (!numbering.write(requireNonNull(value), out)) {
      return;
    }
    Shape shape = Shape.of(value);
    if (numbering.write(shape, out)) {
      out.text(shape.name);
      out.count(shape.fields().size());
      for (String field : shape.fields()) {
        out.text(field);
      }
    }
    if (shape instanceof ArrayShape array && array.primitive != null) {
      out.array(array.primitive, value);
    } else {
      Frame frame = new Frame(shape, shape.parts(value));
      out.count(frame.parts.length);
      stack.push(frame);
    }
  }
}

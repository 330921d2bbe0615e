package dev.cleave.store.internal.graph;

import static java.util.Objects.requireNonNull;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * Builds what a {@link GraphWriter} wrote. An object is finished after its parts, so that a
 * record's constructor and a key's hash see them whole. Those on a cycle are left to {@link
 * Cycles}.
 */
public final class GraphReader {
  private final Input in;
  private final Numbering numbering;
  private final Map<Long, Object> known = new HashMap<>();
  private final Deque<Draft> stack = new ArrayDeque<>();
  private final Cycles cycles = new Cycles();
  private @Nullable ClassLoader loader;

  public GraphReader(Input in, Numbering numbering) {
    this.in = in;
    this.numbering = numbering;
  }

  public <T> T read(Class<T> type) {
    loader = type.getClassLoader() != null ? type.getClassLoader() : getClass().getClassLoader();
    Object value = value();
    for (Draft top; (top = stack.peek()) != null; ) {
      if (top.next < top.parts.length) {
        value = value();
        if (!top.equals(stack.peek())) {
          continue;
        }
      } else {
        value = close(stack.pop());
      }
      Draft holder = stack.peek();
      if (holder != null) {
        give(holder, value);
      }
    }
    for (Draft draft : cycles.finishAll()) {
      numbering.restore(requireNonNull(draft.object), draft.number);
    }
    Object root = value instanceof Draft draft ? draft.object : value;
    if (!type.isInstance(root)) {
      throw Shape.unfit("something else than a " + type.getName() + " under this name");
    }
    return type.cast(root);
  }

  private @Nullable Object value() {
    byte tag = in.next().get();
    if (tag != Leaves.OBJECT) {
      return Leaves.read(tag, in);
    }
    long number = in.count();
    Object seen = known.get(number);
    if (seen != null) {
      return seen;
    }
    Shape shape = shape();
    if (shape instanceof ArrayShape array && array.primitive != null) {
      return made(number, in.array(array.primitive));
    }
    Draft draft = new Draft(number, shape, (int) in.count());
    known.put(number, draft);
    stack.push(draft);
    return draft;
  }

  private Shape shape() {
    long number = in.count();
    Shape shape = (Shape) known.get(number);
    if (shape == null) {
      Shape current = named(in.text());
      List<String> fields = new ArrayList<>();
      for (long left = in.count(); left > 0; left--) {
        fields.add(in.text());
      }
      numbering.restore(current, number);
      shape = current.readingFields(fields);
      known.put(number, shape);
    }
    return shape;
  }

  private Shape named(String name) {
    Shape container = Containers.named(name);
    try {
      return container != null ? container : Shape.of(Class.forName(name, false, loader));
    } catch (ClassNotFoundException e) {
      throw Shape.unfit(
          "a " + name + ", which this program lacks. Keep that class, under its name");
    }
  }

  private Object made(long number, Object object) {
    known.put(number, object);
    numbering.restore(object, number);
    return object;
  }

  private static void give(Draft holder, @Nullable Object part) {
    holder.waits |= part instanceof Draft;
    holder.parts[holder.next++] = part;
  }

  /** Returns the object, or its draft if that has to wait. */
  private Object close(Draft draft) {
    if (draft.waits) {
      cycles.add(draft);
      return draft;
    }
    return made(draft.number, draft.finish());
  }
}

package dev.cleave.boundary.codec;

import static java.util.Objects.requireNonNull;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.Refusal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads what an {@link Encoder} wrote, from a private copy, for one thread at a time. It makes
 * objects of listed classes only, and allocates in proportion to the bytes that really arrived.
 */
public final class Decoder {
  private static final int TAG_BYTES = 2;
  private static final int RETAINED_OBJECTS = 256;

  private final TypeTable types;

  /** Every object so far, by number. One that is not yet whole stands here as its node. */
  private ArrayList<Object> objects = new ArrayList<>();

  /** Read to their end, but part of a cycle whose first object is still open. */
  private final List<Node> waiting = new ArrayList<>();

  /** Parts that were announced and have not begun. */
  private long owed;

  public Decoder(TypeTable types) {
    this.types = types;
  }

  public @Nullable Object read(Message in) {
    Node top = null;
    while (true) {
      int tag = in.readChar();
      Object value;
      if (tag == TypeTable.NULL_TAG) {
        value = null;
      } else if (tag == TypeTable.REPEAT_TAG) {
        value = repeat(in.readInt(), top);
      } else {
        Codec codec = types.toReceive(tag).codec();
        if (codec instanceof Leaf leaf) {
          value = leaf.read(in);
          if (leaf.hasIdentity()) {
            objects.add(value);
          }
        } else {
          Node node = open((Composite) codec, in, top);
          if (node.parts.length > 0) {
            top = node;
            owed--;
            continue;
          }
          value = close(node, in);
        }
      }
      for (; top != null; top = top.parent) {
        top.parts[top.filled++] = value;
        if (top.filled < top.parts.length) {
          break;
        }
        value = close(top, in);
      }
      if (top == null) {
        return value;
      }
      owed--;
    }
  }

  private Object repeat(int number, @Nullable Node top) {
    if (number < 0 || number >= objects.size()) {
      throw new Refusal("the message points to an object that it does not hold");
    }
    Object value = objects.get(number);
    if (top != null && value instanceof Node) {
      top.low = Math.min(top.low, number);
    }
    return value;
  }

  private Node open(Composite codec, Message in, @Nullable Node parent) {
    int scalarsAt = in.take(codec.scalarBytes);
    int parts = codec.partCount == Composite.ANY ? in.readInt() : codec.partCount;
    // Counting what is owed stops nested lists from each claiming the same remaining bytes.
    if (parts < 0 || owed + parts > in.remaining() / TAG_BYTES) {
      throw new Refusal("the message announces more objects than it can hold");
    }
    owed += parts;
    int resume = in.position();
    in.seek(scalarsAt);
    Node node =
        new Node(objects.size(), codec, scalarsAt, codec.allocate(in, parts), parts, parent);
    in.seek(resume);
    objects.add(node);
    return node;
  }

  /** Returns the finished object, or its node if it must wait for the rest of a cycle. */
  private Object close(Node node, Message in) {
    if (node.low > node.number) {
      Object value = node.join(in, node.parts);
      objects.set(node.number, value);
      return value;
    }
    waiting.add(node);
    if (node.low < node.number) {
      Node parent = requireNonNull(node.parent);
      parent.low = Math.min(parent.low, node.low);
      return node;
    }
    int first = waiting.size() - 1;
    while (first > 0 && waiting.get(first - 1).number > node.number) {
      first--;
    }
    List<Node> members = waiting.subList(first, waiting.size());
    Cycle.finish(members, in);
    for (Node member : members) {
      objects.set(member.number, requireNonNull(member.value));
    }
    members.clear();
    return objects.get(node.number);
  }

  public void reset() {
    if (objects.size() > RETAINED_OBJECTS) {
      objects = new ArrayList<>();
    } else if (!objects.isEmpty()) {
      objects.clear();
    }
    waiting.clear();
    owed = 0;
  }
}

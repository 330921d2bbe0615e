package dev.cleave.boundary.codec;

import static java.util.Objects.requireNonNull;

import dev.cleave.boundary.Limits;
import dev.cleave.boundary.Message;
import dev.cleave.boundary.Refusal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Reads what an {@link Encoder} wrote, from a private copy, for one thread at a time. It makes only
 * objects that the profile of their place allows, and checks each limit before it allocates.
 */
public final class Decoder {
  private static final int TAG_BYTES = 2;

  private final Limits limits;

  /** One that is not yet whole stands here as its node. */
  final Seen seen = new Seen(false);

  private final Repeats repeats = new Repeats(seen);

  /** Read to their end, but part of a cycle whose first object is still open. */
  private final List<Node> waiting = new ArrayList<>();

  /** Parts that were announced and have not begun. */
  private long owed;

  private long announced;

  public Decoder(Limits limits) {
    this.limits = limits;
  }

  public @Nullable Object read(Profile root, Message in) {
    Node top = null;
    for (Profile profile = root; ; profile = top.cell.part(top.filled), owed--) {
      int tag = in.readChar();
      Object value;
      if (tag == TypeTable.NULL_TAG) {
        value = null;
      } else if (tag == TypeTable.REPEAT_TAG) {
        value = repeat(in.readInt(), profile, top);
      } else {
        Cell cell = profile.toReceive(tag - TypeTable.FIRST_TAG);
        if (!(cell.type.codec() instanceof Composite)) {
          value = readLeaf(cell, in);
        } else {
          value = open(cell, in, top);
          if (value instanceof Node node) {
            top = node;
            continue;
          }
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
        repeats.checkPending();
        return value;
      }
    }
  }

  private Object repeat(int number, Profile profile, @Nullable Node top) {
    if (number < 0 || number >= seen.size()) {
      throw new Refusal("the message points to an object that it does not hold");
    }
    repeats.admit(number, profile);
    Object value = seen.object(number);
    if (top != null && value instanceof Node) {
      top.low = Math.min(top.low, number);
    }
    return value;
  }

  private Object readLeaf(Cell cell, Message in) {
    Codec codec = cell.type.codec();
    int number = codec.hasIdentity ? seen.reserve(cell) : -1;
    Object value;
    if (codec instanceof Flat flat) {
      announce(flat.partCount);
      value = flat.read(in.array(), in.take(flat.scalarBytes), this, cell, in);
    } else {
      value = ((Leaf) codec).read(in);
    }
    if (number >= 0) {
      seen.replace(number, value);
    }
    return value;
  }

  /** For a {@link Flat} codec. */
  public @Nullable Object readText(Cell holder, Message in) {
    Cell cell = holder.text();
    int tag = in.readChar();
    if (tag == cell.tag) {
      String text = in.readString();
      seen.add(text, cell);
      return text;
    }
    return tag == TypeTable.NULL_TAG
        ? null
        : tag == TypeTable.REPEAT_TAG
            ? repeat(in.readInt(), cell.position, null)
            : readLeaf(cell.position.toReceive(tag - TypeTable.FIRST_TAG), in);
  }

  /**
   * Returns the whole object if its parts are all leaves, or else its node, with those before the
   * first other.
   */
  private Object open(Cell cell, Message in, @Nullable Node parent) {
    Composite codec = (Composite) cell.type.codec();
    int scalarsAt = in.take(codec.scalarBytes);
    int count = readPartCount(codec, in);
    if (parent != null && parent.depth >= limits.depth()) {
      throw Limits.exceeded("the objects are nested", limits.depth(), "depth");
    }
    int number = seen.reserve(cell);
    @Nullable Object[] parts = new Object[count];
    repeats.remember(number, parts);
    int filled = readLeaves(cell, parts, in);
    owed += count - filled;
    int resume = in.position();
    in.seek(scalarsAt);
    Object shell = codec.allocate(in, count);
    Object value;
    if (filled < count) {
      value = new Node(number, cell, scalarsAt, shell, parts, filled, parent);
    } else {
      in.seek(scalarsAt);
      Object joined = codec.join(shell, in, parts);
      value = shell == null ? joined : codec.expose(shell);
    }
    in.seek(resume);
    seen.replace(number, value);
    return value;
  }

  private int readLeaves(Cell holder, @Nullable Object[] parts, Message in) {
    for (int i = 0; i < parts.length; i++) {
      int start = in.position();
      int tag = in.readChar();
      if (tag != TypeTable.NULL_TAG) {
        Cell cell =
            tag == TypeTable.REPEAT_TAG
                ? null
                : holder.part(i).toReceive(tag - TypeTable.FIRST_TAG);
        if (cell == null || cell.type.codec() instanceof Composite) {
          in.seek(start);
          return i;
        }
        parts[i] = readLeaf(cell, in);
      }
    }
    return parts.length;
  }

  int readPartCount(Composite codec, Message in) {
    int parts = codec.partCount == Composite.ANY ? in.readInt() : codec.partCount;
    // Counting what is owed stops nested lists from each claiming the same remaining bytes.
    if (parts < 0 || owed + parts > in.remaining() / TAG_BYTES) {
      throw new Refusal("the message announces more objects than it can hold");
    }
    announce(parts);
    return parts;
  }

  private void announce(int parts) {
    announced += parts;
    if (announced > limits.objects()) {
      throw Limits.exceeded("the message's objects are", limits.objects(), "objects");
    }
  }

  /** Returns the finished object, or its node if it must wait for the rest of a cycle. */
  private Object close(Node node, Message in) {
    if (node.low > node.number) {
      Object value = node.join(in, node.parts);
      seen.replace(node.number, value);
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
      seen.replace(member.number, requireNonNull(member.value));
    }
    members.clear();
    return seen.object(node.number);
  }

  /** How many objects have been read. */
  public int count() {
    return seen.size();
  }

  public void reset() {
    if (seen.size() > 0 || announced > 0) {
      repeats.clear();
      seen.clear();
      waiting.clear();
      owed = 0;
      announced = 0;
    }
  }
}

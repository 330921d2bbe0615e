package dev.cleave.boundary.codec;

import static java.util.Objects.requireNonNull;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.track.Guard;
import org.jspecify.annotations.Nullable;

/**
 * Writes the values of one message, for one thread at a time.
 *
 * <p>A value is a 16-bit tag and then: nothing for null; the number of an earlier object for a
 * repeat; a leaf's bytes; or a composite's scalars, its part count unless fixed, and its parts.
 */
public final class Encoder {
  private static final class Frame {
    final Cell cell;
    final @Nullable Object[] parts;
    final @Nullable Frame parent;
    int next;

    Frame(Cell cell, @Nullable Object[] parts, int next, @Nullable Frame parent) {
      this.cell = cell;
      this.parts = parts;
      this.next = next;
      this.parent = parent;
    }
  }

  /** Also keeps the proxies among the values alive until the peer has read their handles. */
  final Seen seen = new Seen(true);

  /** Objects below this number came in the request, and this message only points to them. */
  int inherited;

  /** Only for a call that may take a secret along. */
  private @Nullable Guard guard;

  public void guard(@Nullable Guard checker) {
    guard = checker;
  }

  void check(Object value, Cell cell) {
    if (guard != null) {
      guard.check(value, cell.type.isReference());
    }
  }

  public void write(@Nullable Object root, Profile profile, Message out) {
    if (guard != null) {
      guard.begin(root);
    }
    Frame top = open(root, profile, out, null);
    while (top != null) {
      int index = top.next++;
      // A frame is dropped before its last part is written, so a chain needs no stack at all.
      top =
          open(
              top.parts[index],
              top.cell.part(index),
              out,
              top.next == top.parts.length ? top.parent : top);
    }
  }

  /**
   * Writes a value as far as its first part that has parts itself, and returns the frame to go on
   * with.
   */
  private @Nullable Frame open(
      @Nullable Object value, Profile profile, Message out, @Nullable Frame parent) {
    if (writeIfLeaf(value, profile, out)) {
      return parent;
    }
    Cell cell = profile.toSend(requireNonNull(value).getClass());
    Composite codec = (Composite) cell.type.codec();
    if (writeIfRepeat(value, codec.contentHash(value), profile, out)) {
      return parent;
    }
    out.writeChar(cell.tag);
    seen.addSought(value, cell);
    @Nullable Object[] parts = codec.writeHead(value, out);
    for (int i = 0; i < parts.length; i++) {
      if (!writeIfLeaf(parts[i], cell.part(i), out)) {
        return new Frame(cell, parts, i, parent);
      }
    }
    return parent;
  }

  private boolean writeIfLeaf(@Nullable Object value, Profile profile, Message out) {
    if (value == null) {
      out.writeChar((char) TypeTable.NULL_TAG);
      return true;
    }
    Cell cell = profile.toSend(value.getClass());
    check(value, cell);
    Codec codec = cell.type.codec();
    if (codec instanceof Flat flat) {
      if (!writeIfRepeat(value, flat.contentHash(value), profile, out)) {
        seen.addSought(value, cell);
        int at = out.reserve(2 + flat.scalarBytes);
        Flat.putChar(out.array(), at, cell.tag);
        flat.write(value, out.array(), at + 2, this, cell, out);
      }
      return true;
    }
    if (!(codec instanceof Leaf leaf)) {
      return false;
    }
    if (!leaf.hasIdentity || !writeIfRepeat(value, leaf.contentHash(value), profile, out)) {
      out.writeChar(cell.tag);
      leaf.write(value, out);
      if (leaf.hasIdentity) {
        seen.addSought(value, cell);
      }
    }
    return true;
  }

  /** For a {@link Flat} codec. */
  public void writeText(@Nullable String text, Cell holder, Message out) {
    Cell cell = holder.text();
    if (text == null) {
      out.writeChar((char) TypeTable.NULL_TAG);
    } else if (!writeIfRepeat(text, Codec.hashOf(text), cell.position, out)) {
      check(text, cell);
      out.writeChar(cell.tag);
      out.writeString(text);
      seen.addSought(text, cell);
    }
  }

  private boolean writeIfRepeat(Object value, int contentHash, Profile profile, Message out) {
    int earlier = seen.find(value, contentHash);
    if (earlier < 0 || profile.find(seen.cell(earlier).type) == null) {
      return false;
    }
    out.writeChar((char) TypeTable.REPEAT_TAG);
    out.writeInt(earlier);
    return true;
  }

  /** How many objects have been written. */
  public int count() {
    return seen.size();
  }

  /** Takes back the references of a message that will not be sent, and forgets it. */
  public void retract() {
    for (int i = inherited; i < seen.size(); i++) {
      if (seen.cell(i).type.codec() instanceof Leaf leaf) {
        leaf.retract(seen.object(i));
      }
    }
    reset();
  }

  public void reset() {
    seen.clear();
    inherited = 0;
  }
}

package dev.cleave.boundary.codec;

import dev.cleave.boundary.Message;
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

    Frame(Cell cell, @Nullable Object[] parts, @Nullable Frame parent) {
      this.cell = cell;
      this.parts = parts;
      this.parent = parent;
    }
  }

  /** Also keeps the proxies among the values alive until the peer has read their handles. */
  final Seen seen = new Seen(true);

  /** Objects below this number came in the request, and this message only points to them. */
  int inherited;

  public void write(@Nullable Object root, Profile profile, Message out) {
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

  private @Nullable Frame open(
      @Nullable Object value, Profile profile, Message out, @Nullable Frame parent) {
    if (value == null) {
      out.writeChar((char) TypeTable.NULL_TAG);
      return parent;
    }
    Cell cell = profile.toSend(value.getClass());
    Codec codec = cell.type.codec();
    int earlier = codec.hasIdentity ? seen.find(value, codec.contentHash(value)) : -1;
    if (earlier >= 0 && profile.find(seen.cell(earlier).type) != null) {
      out.writeChar((char) TypeTable.REPEAT_TAG);
      out.writeInt(earlier);
      return parent;
    }
    out.writeChar((char) (TypeTable.FIRST_TAG + cell.type.index()));
    if (codec instanceof Leaf leaf) {
      leaf.write(value, out);
      if (codec.hasIdentity) {
        seen.addSought(value, cell);
      }
      return parent;
    }
    seen.addSought(value, cell);
    @Nullable Object[] parts = ((Composite) codec).writeHead(value, out);
    return parts.length == 0 ? parent : new Frame(cell, parts, parent);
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

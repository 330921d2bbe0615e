package dev.cleave.boundary.codec;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.Refusal;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * Copies a callee's changes to {@code @InOut} arguments into the caller's own objects. The reply
 * goes on numbering where the request stopped, so it can point to any object of the request. It
 * starts with a patch for each mutable one, and then -1: its number, and its state as it is now.
 */
public final class WriteBack {
  /** The numbers of the request's objects that belong to such arguments. */
  private final BitSet marked = new BitSet();

  @SuppressWarnings("ArrayRecordComponent") // Never compared or printed.
  private record Patch(Object original, Composite codec, int scalarsAt, @Nullable Object[] parts) {}

  public void mark(int from, int to) {
    marked.set(from, to);
  }

  /** The callee's half. */
  public void write(Decoder request, Encoder reply, Message out) {
    reply.seen.addAll(request.seen);
    reply.inherited = reply.count();
    for (int number = marked.nextSetBit(0); number >= 0; number = marked.nextSetBit(number + 1)) {
      Object value = request.seen.object(number);
      if (!isMutable(value, request.seen.cell(number))) {
        continue;
      }
      reply.check(value, request.seen.cell(number));
      out.writeInt(number);
      Cell cell = reverse(request.seen.cell(number));
      if (cell.type.codec() instanceof Leaf leaf) {
        leaf.write(value, out);
      } else {
        @Nullable Object[] parts = ((Composite) cell.type.codec()).writeHead(value, out);
        for (int i = 0; i < parts.length; i++) {
          reply.write(parts[i], cell.part(i), out);
        }
      }
    }
    out.writeInt(-1);
  }

  /** The caller's half. */
  public void read(Encoder request, Decoder reply, Message in) {
    reply.seen.addAll(request.seen);
    List<Patch> keyed = new ArrayList<>();
    for (int number = in.readInt(); number >= 0; number = in.readInt()) {
      if (!marked.get(number)
          || !isMutable(request.seen.object(number), request.seen.cell(number))) {
        throw new Refusal("the reply changes an object that it may not");
      }
      Object original = request.seen.object(number);
      Cell cell = reverse(request.seen.cell(number));
      if (cell.type.codec() instanceof Leaf leaf) {
        Overwrite.copy(leaf.read(in), original);
        continue;
      }
      Composite codec = (Composite) cell.type.codec();
      int scalarsAt = in.take(codec.scalarBytes);
      @Nullable Object[] parts = new Object[reply.readPartCount(codec, in)];
      for (int i = 0; i < parts.length; i++) {
        parts[i] = reply.read(cell.part(i), in);
      }
      Patch patch = new Patch(original, codec, scalarsAt, parts);
      if (isData(original, cell)) {
        apply(patch, in, true);
      } else {
        // After the objects whose fields their hashes and order may depend on.
        keyed.add(patch);
      }
    }
    for (int i = keyed.size() - 1; i >= 0; i--) {
      apply(keyed.get(i), in, false);
    }
  }

  private static void apply(Patch patch, Message in, boolean inPlace) {
    int resume = in.position();
    in.seek(patch.scalarsAt());
    Object shell = inPlace ? patch.original() : patch.codec().allocate(in, patch.parts().length);
    in.seek(patch.scalarsAt());
    Object joined = patch.codec().join(shell, in, patch.parts());
    if (!inPlace) {
      Overwrite.copy(joined, patch.original());
    }
    in.seek(resume);
  }

  private static Cell reverse(Cell cell) {
    return cell.position.reverse().toReceive(cell.type.index());
  }

  private static boolean isMutable(Object value, Cell cell) {
    return !cell.type.isReference() && (isData(value, cell) || Overwrite.applies(value));
  }

  private static boolean isData(Object value, Cell cell) {
    return cell.type.line.match() == Schema.Match.EXACT
        && cell.type.codec() instanceof Composite
        && !TypeTable.isJdk(value.getClass())
        && !(value instanceof Record || value instanceof Throwable || value instanceof Object[]);
  }
}

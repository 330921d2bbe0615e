package dev.cleave.store.internal.block;

import dev.cleave.store.internal.disk.Medium;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * The stored record of which pages are in use: an index of blocks that have a bit for each page. It
 * leaves out its own blocks, which the index names. It is read at the first write.
 */
final class Bitmap {
  private record Saved(@Nullable Ref index, List<Ref> parts, BitSet pages) {
    List<Ref> blocks() {
      List<Ref> all = new ArrayList<>(parts);
      if (index != null) {
        all.add(index);
      }
      return all;
    }
  }

  private static final int PART_BITS = 8 * Medium.PAGE;

  private final Space space;
  private Saved saved;
  private Saved written;
  private boolean loaded;

  Bitmap(Space space, @Nullable Ref index) {
    this.space = space;
    saved = new Saved(index, List.of(), new BitSet());
    written = saved;
  }

  void load(Blocks blocks) {
    if (!loaded) {
      saved = read(blocks, saved.index());
      BitSet taken = (BitSet) saved.pages().clone();
      for (Ref own : saved.blocks()) {
        taken.set(own.page(), own.page() + own.pages());
      }
      space.markTaken(taken);
      loaded = true;
    }
  }

  private static Saved read(Blocks blocks, @Nullable Ref index) {
    byte[] listed = index == null ? new byte[0] : blocks.read(index);
    List<Ref> parts = new ArrayList<>();
    ByteBuffer bits = ByteBuffer.allocate(listed.length / Ref.BYTES * Medium.PAGE);
    for (int at = 0; at < listed.length; at += Ref.BYTES) {
      Ref part = Ref.read(listed, at);
      bits.put(parts.size() * Medium.PAGE, blocks.read(part));
      parts.add(part);
    }
    return new Saved(index, parts, BitSet.valueOf(bits));
  }

  /** The tree's pages, after reading all the blocks of this record again. */
  BitSet verified(Blocks blocks) {
    load(blocks);
    read(blocks, saved.index());
    return withoutOwn();
  }

  private BitSet withoutOwn() {
    BitSet pages = space.inUse();
    for (Ref own : saved.blocks()) {
      pages.clear(own.page(), own.page() + own.pages());
    }
    return pages;
  }

  Ref write(Blocks blocks, boolean whole) throws IOException {
    load(blocks);
    BitSet pages = withoutOwn();
    if (pages.cardinality() > saved.pages().cardinality()) {
      space.keepSpare(pages.cardinality() + saved.parts().size());
    }
    List<Ref> parts = new ArrayList<>();
    Set<Ref> dropped = new HashSet<>(saved.blocks());
    for (int i = 0; (long) i * PART_BITS < pages.length(); i++) {
      BitSet part = part(pages, i);
      if (!whole && i < saved.parts().size() && part.equals(part(saved.pages(), i))) {
        parts.add(saved.parts().get(i));
        dropped.remove(saved.parts().get(i));
      } else {
        byte[] bits = part.toByteArray();
        parts.add(blocks.write(bits, 0, bits.length));
      }
    }
    ByteBuffer listed = ByteBuffer.allocate(parts.size() * Ref.BYTES);
    for (Ref part : parts) {
      part.writeTo(listed);
    }
    Ref index = blocks.write(listed.array(), 0, listed.capacity());
    for (Ref old : dropped) {
      space.release(old);
    }
    written = new Saved(index, parts, pages);
    return index;
  }

  private static BitSet part(BitSet pages, int index) {
    return pages.get(
        index * PART_BITS, (int) Math.min((index + 1L) * PART_BITS, Integer.MAX_VALUE));
  }

  void committed() {
    saved = written;
  }
}

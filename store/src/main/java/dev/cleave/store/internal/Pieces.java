package dev.cleave.store.internal;

import static java.util.Objects.requireNonNull;

import dev.cleave.store.internal.disk.Medium;
import dev.cleave.store.internal.graph.Input;
import dev.cleave.store.internal.graph.Output;
import java.io.ByteArrayOutputStream;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.zip.CRC32C;

/**
 * A mirror's stream as numbered pieces, and a list of them in order. The list has each one's
 * number, length and CRC-32C. Those two only find a candidate: a piece is kept in place of a new
 * one after comparing every byte, which needs no second copy of the graph in memory.
 */
public final class Pieces {
  private static final char PIECE = 'p';
  private static final char LIST = 'l';
  private static final int LINE = 2 * Long.BYTES;

  private final Area area;
  private final List<byte[]> listParts = new ArrayList<>();
  private final ByteBuffer list;

  public Pieces(Area area) {
    this.area = area;
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    for (byte[] part; (part = area.engine.get(area.key(LIST, listParts.size()))) != null; ) {
      listParts.add(part);
      all.writeBytes(part);
    }
    list = ByteBuffer.wrap(all.toByteArray());
  }

  public boolean isEmpty() {
    return listParts.isEmpty();
  }

  private int load(long number, byte[] into) {
    return area.engine.read(tree -> requireNonNull(tree.get(area.key(PIECE, number))).copyTo(into));
  }

  public Input input() {
    ByteBuffer piece = ByteBuffer.allocate(Output.MOST_BYTES);
    return new Input(
        () -> {
          long number = list.getLong();
          list.getLong();
          return piece.clear().limit(load(number, piece.array()));
        });
  }

  public Revision revise() {
    return new Revision();
  }

  /** Takes the next stream, within a transaction. */
  public final class Revision implements Output.Sink {
    private final Map<Long, Long> candidates = new HashMap<>();
    private final Set<Long> unused = new HashSet<>();
    private final ByteArrayOutputStream next = new ByteArrayOutputStream();
    private final CRC32C crc = new CRC32C();
    private final byte[] old = new byte[Output.MOST_BYTES];
    private long last;

    private Revision() {
      while (list.hasRemaining()) {
        long number = list.getLong();
        candidates.put(list.getLong(), number);
        unused.add(number);
        last = Math.max(last, number);
      }
    }

    @Override
    public void accept(byte[] piece, int length) {
      crc.reset();
      crc.update(piece, 0, length);
      long print = (long) length << Integer.SIZE | crc.getValue();
      Long number = candidates.get(print);
      if (number != null && Arrays.equals(old, 0, load(number, old), piece, 0, length)) {
        unused.remove(number);
      } else {
        number = ++last;
        area.put(area.key(PIECE, number), piece, 0, length);
      }
      next.writeBytes(ByteBuffer.allocate(LINE).putLong(number).putLong(print).array());
    }

    public void finish() {
      for (long number : unused) {
        area.remove(area.key(PIECE, number));
      }
      byte[] lines = next.toByteArray();
      int index = 0;
      for (int at = 0; at < lines.length; at += Medium.PAGE, index++) {
        byte[] part = Arrays.copyOfRange(lines, at, Math.min(lines.length, at + Medium.PAGE));
        if (index >= listParts.size() || !Arrays.equals(part, listParts.get(index))) {
          area.put(area.key(LIST, index), part, 0, part.length);
        }
      }
      area.engine.removeAll(area.key(LIST, index), area.key(LIST, Long.MAX_VALUE));
    }
  }
}

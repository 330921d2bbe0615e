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
 * A mirror's stream as numbered pieces, and a list of them in order. The list has each one's number
 * and print: its length and the CRC-32C of its start. A print only finds a candidate. That is kept
 * in place of a new piece after comparing every byte, which needs no second copy of the graph.
 */
public final class Pieces {
  private static final char PIECE = 'p';
  private static final char LIST = 'l';
  private static final int PRINTED_BYTES = 2048;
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
    area.declare();
    return new Revision();
  }

  /** Takes the next stream, within a transaction. */
  public final class Revision implements Output.Sink {
    private final Map<Long, Integer> linesByPrint = new HashMap<>();
    private final Set<Long> repeated = new HashSet<>();
    private final Set<Long> unused = new HashSet<>();
    private final ByteArrayOutputStream next = new ByteArrayOutputStream();
    private final CRC32C crc = new CRC32C();
    private byte[] old = {};
    private long last;

    /** The line that comes next if nothing has moved. It tells apart pieces that start alike. */
    private int expected;

    private Revision() {
      for (int line = list.capacity() - LINE; line >= 0; line -= LINE) {
        if (linesByPrint.put(list.getLong(line + Long.BYTES), line) != null) {
          repeated.add(list.getLong(line + Long.BYTES));
        }
        unused.add(list.getLong(line));
        last = Math.max(last, list.getLong(line));
      }
    }

    @Override
    public void accept(byte[] piece, int length) {
      crc.reset();
      crc.update(piece, 0, Math.min(length, PRINTED_BYTES));
      long print = (long) length << Integer.SIZE | crc.getValue();
      boolean inPlace = expected < list.capacity() && list.getLong(expected + Long.BYTES) == print;
      int line = inPlace ? expected : linesByPrint.getOrDefault(print, -1);
      long number;
      if (line >= 0 && holds(list.getLong(line), piece, length)) {
        number = list.getLong(line);
        unused.remove(number);
        // A match elsewhere shows where the stream is only if it is the sole one.
        expected = (repeated.contains(print) && !inPlace ? expected : line) + LINE;
      } else {
        number = ++last;
        area.engine.put(area.key(PIECE, number), piece, 0, length);
        expected += LINE;
      }
      next.writeBytes(ByteBuffer.allocate(LINE).putLong(number).putLong(print).array());
    }

    private boolean holds(long number, byte[] piece, int length) {
      old = old.length >= length ? old : new byte[length];
      return Arrays.equals(old, 0, load(number, old), piece, 0, length);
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
          area.engine.put(area.key(LIST, index), part, 0, part.length);
        }
      }
      area.engine.removeAll(area.key(LIST, index), area.key(LIST, Long.MAX_VALUE));
    }
  }
}

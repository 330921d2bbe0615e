package dev.cleave.store;

import dev.cleave.store.internal.Area;
import dev.cleave.store.internal.tree.Item;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;

/**
 * Bytes in a store, of any length, which are read and written in place like a file's. Each method
 * that changes them is a transaction, or part of the one in progress.
 */
public final class Blob {
  /** A write encrypts whole pieces, but only those that it changes. */
  public static final int PIECE_BYTES = 1 << 14;

  private static final char PIECE = 'p';

  private final Area area;
  private final byte[] sizeKey;

  Blob(Area area) {
    this.area = area;
    sizeKey = area.key('s', 0);
  }

  public long size() {
    byte[] size = area.engine.get(sizeKey);
    return size == null ? 0 : ByteBuffer.wrap(size).getLong();
  }

  private void setSize(long size) {
    area.put(sizeKey, ByteBuffer.allocate(Long.BYTES).putLong(size).array(), 0, Long.BYTES);
  }

  /** A piece that is absent or short goes on with zeros. */
  private void load(long index, byte[] piece) {
    byte[] key = area.key(PIECE, index);
    int length =
        area.engine.read(
            tree -> {
              Item item = tree.get(key);
              return item == null ? 0 : item.copyTo(piece);
            });
    Arrays.fill(piece, length, PIECE_BYTES, (byte) 0);
  }

  private static void requirePosition(long position, int length) {
    if (position < 0 || position + length < 0) {
      throw new IllegalArgumentException("A position in a blob is from 0 to 2^63.");
    }
  }

  /** Reads {@code length} bytes, or up to the end, and returns how many. At the end that is -1. */
  public int read(long position, byte[] into, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, into.length);
    requirePosition(position, 0);
    return area.engine.read(
        oneCommit -> {
          long left = size() - position;
          if (left <= 0 && length > 0) {
            return -1;
          }
          int count = (int) Math.max(0, Math.min(left, length));
          byte[] piece = new byte[PIECE_BYTES];
          for (int done = 0, part; done < count; done += part) {
            int start = (int) ((position + done) % PIECE_BYTES);
            part = Math.min(count - done, PIECE_BYTES - start);
            load((position + done) / PIECE_BYTES, piece);
            System.arraycopy(piece, start, into, offset + done, part);
          }
          return count;
        });
  }

  /** A write beyond the end leaves zeros between, which take no room. */
  public void write(long position, byte[] bytes, int offset, int length) {
    Objects.checkFromIndexSize(offset, length, bytes.length);
    requirePosition(position, length);
    area.engine.transaction(
        () -> {
          long size = size();
          if (length > 0 && position + length > size) {
            size = position + length;
            setSize(size);
          }
          byte[] old = new byte[PIECE_BYTES];
          for (int done = 0, part; done < length; done += part) {
            long index = (position + done) / PIECE_BYTES;
            int start = (int) ((position + done) % PIECE_BYTES);
            int from = offset + done;
            part = Math.min(length - done, PIECE_BYTES - start);
            load(index, old);
            if (!Arrays.equals(old, start, start + part, bytes, from, from + part)) {
              System.arraycopy(bytes, from, old, start, part);
              int kept = (int) Math.min(PIECE_BYTES, size - index * PIECE_BYTES);
              area.put(area.key(PIECE, index), old, 0, kept);
            }
          }
          return true;
        });
  }

  /** Drops what lies beyond a size. A shorter blob stays as it is. */
  public void truncate(long size) {
    requirePosition(size, 0);
    area.engine.transaction(
        () -> {
          if (size < size()) {
            long index = size / PIECE_BYTES;
            int kept = (int) (size % PIECE_BYTES);
            byte[] piece = new byte[PIECE_BYTES];
            load(index, piece);
            area.engine.removeAll(area.key(PIECE, index), area.key(PIECE, Long.MAX_VALUE));
            if (kept > 0) {
              area.put(area.key(PIECE, index), piece, 0, kept);
            }
            setSize(size);
          }
          return true;
        });
  }

  /** Takes all of a stream as the contents, in one transaction and in constant memory. */
  public void replace(InputStream contents) throws IOException {
    area.engine.transaction(
        () -> {
          byte[] piece = new byte[PIECE_BYTES];
          long size = 0;
          for (int count;
              (count = contents.readNBytes(piece, 0, piece.length)) > 0;
              size += count) {
            write(size, piece, 0, count);
          }
          truncate(size);
          setSize(size);
          return true;
        });
  }

  /** Reads from the start. Within a transaction it sees one state, and else later commits too. */
  public InputStream openStream() {
    InputStream pieces =
        new InputStream() {
          private long position;

          @Override
          public int read() {
            byte[] one = new byte[1];
            return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
          }

          @Override
          public int read(byte[] into, int offset, int length) {
            int count = Blob.this.read(position, into, offset, length);
            position += Math.max(count, 0);
            return count;
          }
        };
    return new BufferedInputStream(pieces, PIECE_BYTES);
  }
}

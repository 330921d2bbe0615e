package com.example.training.data;

import com.example.training.network.Network;
import java.io.BufferedInputStream;
import java.io.DataInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.zip.GZIPInputStream;
import java.util.zip.ZipException;

/**
 * The pixels or labels of an IDX file, gzipped or not. It ends only if the file has just as many as
 * its header says.
 */
public final class IdxStream extends InputStream {
  private static final int UNSIGNED_BYTES = 0x800;
  private static final int BUFFER = 1 << 16;

  private final String name;
  private final DataInputStream source;
  private final int highest;
  private long left;

  /** The header has the type and rank, the number of items, and an item's sides. */
  private IdxStream(String name, InputStream file, String kind, int highest, int... sides)
      throws IOException {
    this.name = name;
    this.highest = highest;
    try {
      source = new DataInputStream(unzipped(file));
      boolean fits = source.readInt() == UNSIGNED_BYTES + 1 + sides.length;
      left = source.readInt();
      for (int side : sides) {
        fits = fits && source.readInt() == side;
        left *= side;
      }
      if (!fits || left <= 0) {
        throw new BadDataException(name, "is not an IDX file of " + kind);
      }
    } catch (EOFException | ZipException e) {
      throw damaged();
    }
  }

  public static IdxStream images(Part part, InputStream file) throws IOException {
    return new IdxStream(part.images(), file, "28 by 28 images", 255, Network.SIDE, Network.SIDE);
  }

  public static IdxStream labels(Part part, InputStream file) throws IOException {
    return new IdxStream(part.labels(), file, "labels", Network.DIGITS - 1);
  }

  private static InputStream unzipped(InputStream file) throws IOException {
    InputStream buffered = new BufferedInputStream(file, BUFFER);
    buffered.mark(2);
    int magic = buffered.read() | buffered.read() << 8;
    buffered.reset();
    return magic == GZIPInputStream.GZIP_MAGIC ? new GZIPInputStream(buffered, BUFFER) : buffered;
  }

  @Override
  public int read() throws IOException {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    int count;
    try {
      count = source.read(buffer, offset, length);
    } catch (EOFException | ZipException e) {
      throw damaged();
    }
    if (count < 0 && left > 0) {
      throw damaged();
    } else if (count > left) {
      throw new BadDataException(name, "is longer than its header says");
    }
    for (int i = 0; i < count; i++) {
      if ((buffer[offset + i] & 0xff) > highest) {
        throw new BadDataException(name, "has a value above " + highest);
      }
    }
    left -= Math.max(count, 0);
    return count;
  }

  private BadDataException damaged() {
    return new BadDataException(name, "is cut short or damaged");
  }
}

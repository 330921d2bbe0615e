package dev.cleave.shield.internal.format;

import dev.cleave.shield.DataKey;
import java.io.Closeable;
import java.io.IOException;
import java.io.InputStream;
import java.util.Arrays;
import java.util.Objects;

/** The plaintext of a whole file. It gives out only authentic bytes, and ends only at their end. */
public final class Decrypting extends InputStream {
  private final Closeable source;
  private final Chunks chunks;
  private final byte[] plain = new byte[Layout.PLAIN];
  private int at;
  private int end;

  /** The header has been read from the source. */
  public Decrypting(Header header, DataKey key, InputStream source) {
    this(header, key, feedOf(source), source);
  }

  public Decrypting(Header header, DataKey key, Feed feed, Closeable source) {
    this.source = source;
    chunks = new Chunks(header, key, 0, feed);
  }

  public static Feed feedOf(InputStream source) {
    return () -> read(source, Layout.BLOCK);
  }

  public static Header headerOf(InputStream source) throws IOException {
    return new Header(read(source, Layout.HEADER));
  }

  /** {@code readNBytes(count)} would ask for a few kilobytes at a time, and each may cross. */
  public static byte[] read(InputStream source, int count) throws IOException {
    byte[] block = new byte[count];
    int got = source.readNBytes(block, 0, count);
    return got == count ? block : Arrays.copyOf(block, got);
  }

  private boolean fill() throws IOException {
    while (at == end) {
      int count = chunks.next(plain, 0);
      if (count < 0) {
        return false;
      }
      at = 0;
      end = count;
    }
    return true;
  }

  /** Fails unless all of the file is authentic, whatever was read so far. */
  public void requireWhole() throws IOException {
    do {
      at = end;
    } while (fill());
  }

  @Override
  public int read() throws IOException {
    return fill() ? plain[at++] & 0xff : -1;
  }

  @Override
  public int read(byte[] buffer, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, buffer.length);
    if (length == 0) {
      return 0;
    } else if (!fill()) {
      return -1;
    }
    int count = Math.min(length, end - at);
    System.arraycopy(plain, at, buffer, offset, count);
    at += count;
    return count;
  }

  /** As with a plain file, it is 0 only at the end. Much code takes that for granted. */
  @Override
  public int available() throws IOException {
    return fill() ? end - at : 0;
  }

  @Override
  public void close() throws IOException {
    source.close();
  }
}

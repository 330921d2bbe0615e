package dev.cleave.shield.internal.job;

import dev.cleave.internal.Packet;
import dev.cleave.internal.PacketReader;
import dev.cleave.shield.internal.format.Chunks;
import dev.cleave.shield.internal.format.Feed;
import dev.cleave.shield.internal.format.Header;
import dev.cleave.shield.internal.format.Layout;
import dev.cleave.shield.internal.format.Share;
import java.io.IOException;
import java.util.Arrays;

/**
 * The lines of one split of an encrypted file, cut as Hadoop cuts plain text. A line ends at CR, LF
 * or both. A split leaves its first line to the one before, and so reads on past its own end.
 *
 * <p>The feed gives an {@link #opening}, and then the file's chunks from the split's first on.
 */
public final class Lines implements Input {
  private static final byte[] BYTE_ORDER_MARK = {(byte) 0xef, (byte) 0xbb, (byte) 0xbf};

  private final Share share;
  private final Chunks chunks;
  private final long limit;
  private byte[] buffer = new byte[4 * Layout.PLAIN];
  private int start;
  private int length;

  /** In the buffer: where the next line starts, and where the plaintext ends. */
  private int next;

  private int end;

  /** In the file: where this line starts, and the next. */
  private long offset;

  private long position;

  public Lines(Job job, Feed feed) throws IOException {
    PacketReader in = new PacketReader(feed.next());
    Header header = new Header(in.bytes());
    long from = in.number();
    long to = in.number();
    share = job.shareOf(header, from, to);
    chunks = new Chunks(header, job.key(), from, feed);
    position = from * Layout.PLAIN;
    limit = to * Layout.PLAIN;
    if (from > 0) {
      next();
    }
  }

  /** Host: the first block of a feed. */
  public static byte[] opening(byte[] header, long from, long to) {
    return new Packet().bytes(header).number(from).number(to).toBytes();
  }

  /** Moves to the next line, if there is one. */
  public boolean next() throws IOException {
    if (position > limit) {
      return false;
    }
    int count = 0;
    do {
      count = scan(next + count) - next;
      // Past a CR, one more byte tells whether an LF belongs to it.
    } while ((next + count == end || (next + count == end - 1 && buffer[end - 1] == '\r'))
        && fill());
    if (next == end) {
      return false;
    }
    int after = Math.min(end, next + count + 1);
    after += after < end && buffer[after - 1] == '\r' && buffer[after] == '\n' ? 1 : 0;
    boolean marked =
        position == 0 && count >= 3 && Arrays.equals(buffer, 0, 3, BYTE_ORDER_MARK, 0, 3);
    start = next + (marked ? 3 : 0);
    length = next + count - start;
    offset = position;
    position += after - next;
    next = after;
    // A file of a mark alone has no line.
    return after > start;
  }

  private int scan(int from) {
    byte[] bytes = buffer;
    int stop = end;
    for (int i = from; i < stop; i++) {
      byte b = bytes[i];
      if (b <= '\r' && (b == '\n' || b == '\r')) {
        return i;
      }
    }
    return stop;
  }

  private boolean fill() throws IOException {
    if (end + Layout.PLAIN > buffer.length) {
      int kept = end - next;
      byte[] target = kept > buffer.length / 2 ? new byte[2 * buffer.length] : buffer;
      System.arraycopy(buffer, next, target, 0, kept);
      buffer = target;
      next = 0;
      end = kept;
    }
    int count = chunks.next(buffer, end);
    end += Math.max(0, count);
    return count >= 0;
  }

  /** Holds the line until the next call. */
  public byte[] buffer() {
    return buffer;
  }

  public int start() {
    return start;
  }

  public int length() {
    return length;
  }

  /** Where the line starts in the plaintext. */
  public long offset() {
    return offset;
  }

  @Override
  public Share share() {
    return share;
  }

  /** A function that stops early has chosen to. */
  @Override
  public void requireWhole() {
    chunks.requireSound();
  }
}

package dev.cleave.boundary.channel;

import dev.cleave.boundary.Message;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import org.jspecify.annotations.Nullable;

/**
 * The reading end of a ring. Any number of threads may wait on it, and each ring of the doorbell
 * wakes one of them for one frame. Its position is private, so the peer cannot steer a copy.
 */
final class RingReader {
  private final Region region;
  private final int base;
  private final InputStream doorbell;
  private final int maxMessageBytes;
  private long consumed;
  private @Nullable Message partial;
  private int total;
  private int arrived;

  RingReader(Region region, int base, InputStream doorbell, int maxMessageBytes) {
    this.region = region;
    this.base = base;
    this.doorbell = doorbell;
    this.maxMessageBytes = maxMessageBytes;
  }

  Message receive() throws IOException {
    while (true) {
      if (doorbell.read() < 0) {
        throw new EOFException(Channel.PEER_CLOSED);
      }
      Message whole = readFrame();
      if (whole != null) {
        return whole;
      }
    }
  }

  private synchronized @Nullable Message readFrame() throws IOException {
    long header = region.load(offset(consumed));
    if (partial == null) {
      total = (int) (header >> 32);
      arrived = 0;
      if (total < Message.HEADER_BYTES || total > Message.MAX_BYTES) {
        throw new IOException("the peer sent a message of impossible length " + total);
      }
      partial = allocate();
    }
    Message message = partial;
    int chunk = Math.min(Layout.CHUNK_BYTES, total - arrived);
    if (header != ((long) total << 32 | chunk)) {
      throw new IOException("the peer sent a frame that does not continue its message");
    }
    int kept = Message.padded(Math.min(chunk, message.length() - arrived));
    if (kept > 0) {
      int start = offset(consumed + 8);
      int first = Math.min(kept, base + Layout.SPACING + Layout.RING_BYTES - start);
      region.copyIn(start, message.array(), arrived, first);
      region.copyIn(offset(0), message.array(), arrived + first, kept - first);
    }
    arrived += chunk;
    consumed += 8 + Message.padded(chunk);
    region.store(base, consumed);
    if (arrived < total) {
      return null;
    }
    partial = null;
    return message;
  }

  /** A message that does not fit fails its own call and leaves the ring in step. */
  private Message allocate() {
    Message message = new Message();
    if (total > maxMessageBytes) {
      message.dropBody(
          "a message may have "
              + maxMessageBytes
              + " bytes, and this one has "
              + total
              + "; raise memory in cleave.toml, or send the data in pieces");
      return message;
    }
    try {
      message.expect(total);
    } catch (OutOfMemoryError e) {
      message.dropBody("there is no memory for a message of " + total + " bytes");
    }
    return message;
  }

  private int offset(long position) {
    return base + Layout.SPACING + (int) (position & (Layout.RING_BYTES - 1));
  }
}

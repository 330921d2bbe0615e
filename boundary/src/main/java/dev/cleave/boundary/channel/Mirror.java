package dev.cleave.boundary.channel;

import dev.cleave.boundary.Side;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;

/**
 * A transport over a byte stream alone, for sides that share no memory. Each has a private region.
 * A ring of the doorbell carries what was written since the last: a count of four bytes, and that
 * many bytes of the ring.
 */
public final class Mirror {
  private static final int COUNT_BYTES = 4;

  private Mirror() {}

  /** An interrupt must close neither stream. */
  public static Transport over(Side side, InputStream in, OutputStream out) {
    ByteBuffer memory = Layout.privateRegion();
    Region region = new Region(memory);
    for (int i = 0; i < Layout.LANES; i++) {
      Lane.disable(region, Layout.lane(i));
    }
    return new Transport(
        memory,
        new Receiver(region, Layout.ring(side), in),
        new Sender(region, Layout.ring(side.other()), out));
  }

  private static final class Sender extends OutputStream {
    private final Region region;
    private final int ring;
    private final OutputStream out;
    private final ByteBuffer buffer = ByteBuffer.allocate(COUNT_BYTES + Layout.CHUNK_BYTES);
    private long sent;

    Sender(Region region, int ring, OutputStream out) {
      this.region = region;
      this.ring = ring;
      this.out = out;
    }

    @Override
    public synchronized void write(int bell) throws IOException {
      long written = region.load(ring + Layout.WRITTEN);
      buffer.putInt(0, (int) (written - sent));
      for (int at = COUNT_BYTES; at > 0 || sent < written; at = 0) {
        int count = Layout.beforeWrap(sent, (int) Math.min(written - sent, Layout.CHUNK_BYTES));
        region.copyIn(Layout.inRing(ring, sent), buffer.array(), at, count);
        out.write(buffer.array(), 0, at + count);
        sent += count;
        region.store(ring + Layout.CONSUMED, sent);
      }
      out.flush();
    }
  }

  @SuppressWarnings("InputStreamSlowMultibyteRead") // A doorbell is read a byte at a time.
  private static final class Receiver extends InputStream {
    private static final int NONE = -1;

    private final Region region;
    private final int ring;
    private final InputStream in;
    private final ByteBuffer buffer = ByteBuffer.allocate(Layout.CHUNK_BYTES);
    private long received;
    private int announced = NONE;

    Receiver(Region region, int ring, InputStream in) {
      this.region = region;
      this.ring = ring;
      this.in = in;
    }

    @Override
    public synchronized int read() throws IOException {
      if (announced == NONE) {
        if (in.readNBytes(buffer.array(), 0, COUNT_BYTES) < COUNT_BYTES) {
          return -1;
        }
        int count = buffer.getInt(0);
        if (count < 0 || count > Layout.RING_BYTES || count % Long.BYTES != 0) {
          throw new IOException("the peer sent a piece of impossible length " + count);
        }
        announced = count;
      }
      // Without room, the bell rings all the same, so that the reader makes some.
      if (received + announced - region.load(ring + Layout.CONSUMED) <= Layout.RING_BYTES) {
        copy(received + announced);
        announced = NONE;
      }
      return 0;
    }

    private void copy(long end) throws IOException {
      while (received < end) {
        int count = Layout.beforeWrap(received, (int) Math.min(end - received, Layout.CHUNK_BYTES));
        if (in.readNBytes(buffer.array(), 0, count) < count) {
          throw new EOFException(Channel.PEER_CLOSED);
        }
        region.copyOut(buffer.array(), 0, Layout.inRing(ring, received), count);
        received += count;
      }
      region.store(ring + Layout.WRITTEN, received);
    }
  }
}

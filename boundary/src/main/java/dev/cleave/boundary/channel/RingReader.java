package dev.cleave.boundary.channel;

import dev.cleave.boundary.Limits;
import dev.cleave.boundary.Message;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.util.concurrent.locks.LockSupport;
import org.jspecify.annotations.Nullable;

/**
 * The reading end of a ring. Any number of threads may wait on it. The doorbell rings at least once
 * after each whole message, and each ring wakes one thread for at most one message. The reader's
 * position is private, so the peer cannot steer a copy.
 */
final class RingReader {
  private static final long NEXT_FRAME_SPIN_NANOS = 50_000;
  private static final int TRIES_WITHOUT_MEMORY = 100;
  private static final long PAUSE_NANOS = 10_000_000;

  private final Region region;
  private final int base;
  private final InputStream doorbell;
  private final int maxMessageBytes;
  private long consumed;

  private @Nullable Message partial;
  private long messageBytes;

  /** Where the current segment goes, and how much of it is kept there. */
  private byte[] target = {};

  private int kept;
  private int total;
  private int arrived;

  RingReader(Region region, int base, InputStream doorbell, int maxMessageBytes) {
    this.region = region;
    this.base = base;
    this.doorbell = doorbell;
    this.maxMessageBytes = maxMessageBytes;
  }

  Message receive() throws IOException {
    Message whole = null;
    while (whole == null) {
      if (doorbell.read() < 0) {
        throw new EOFException(Channel.PEER_CLOSED);
      }
      whole = drainDespiteFullHeap();
    }
    return whole;
  }

  /** A call that has filled the heap is about to fail, and must not take the channel with it. */
  private @Nullable Message drainDespiteFullHeap() throws IOException {
    for (int tries = 1; ; tries++) {
      try {
        return drain();
      } catch (OutOfMemoryError e) {
        if (tries == TRIES_WITHOUT_MEMORY) {
          throw e;
        }
        LockSupport.parkNanos(PAUSE_NANOS);
      }
    }
  }

  private synchronized @Nullable Message drain() throws IOException {
    while (awaitFrame()) {
      long header = region.load(Layout.inRing(base, consumed));
      if (arrived == total) {
        beginSegment((int) (header >> 32));
      }
      int chunk = Math.min(Layout.CHUNK_BYTES, total - arrived);
      if ((header & ~Layout.MORE) != ((long) total << 32 | chunk)) {
        throw new IOException("the peer sent a frame that does not continue its message");
      }
      int count = Math.min(chunk, kept - arrived);
      if (count > 0) {
        int first = Layout.beforeWrap(consumed + 8, count);
        region.copyIn(Layout.inRing(base, consumed + 8), target, arrived, first);
        region.copyIn(Layout.inRing(base, 0), target, arrived + first, count - first);
      }
      arrived += chunk;
      consumed += 8 + Message.padded(chunk);
      region.store(base + Layout.CONSUMED, consumed);
      if (arrived == total && (header & Layout.MORE) == 0) {
        Message whole = partial;
        partial = null;
        target = Message.NO_BYTES;
        return whole;
      }
    }
    return null;
  }

  @SuppressWarnings("ThreadPriorityCheck") // Yielding is for speed only.
  private boolean awaitFrame() {
    long start = 0;
    while (region.load(base + Layout.WRITTEN) == consumed) {
      if (partial == null) {
        return false;
      }
      long now = System.nanoTime();
      start = start == 0 ? now : start;
      if (now - start > NEXT_FRAME_SPIN_NANOS) {
        return false;
      }
      Thread.yield();
    }
    return true;
  }

  /** A message that does not fit fails its own call, and leaves the ring in step. */
  private void beginSegment(int length) throws IOException {
    boolean body = partial == null;
    if (length < (body ? Message.HEADER_BYTES : Message.ATTACHED_BYTES)
        || length > Message.MAX_BYTES) {
      throw new IOException("the peer sent a message of impossible length " + length);
    }
    Message message = partial != null ? partial : new Message();
    long sum = (body ? 0 : messageBytes) + length;
    byte[] into = message.array();
    int keep = body ? Message.HEADER_BYTES : 0;
    if (sum > maxMessageBytes) {
      message.dropBody(
          String.valueOf(
              Limits.exceeded("the message's bytes are", maxMessageBytes, "message").getMessage()));
    } else {
      try {
        into = body ? message.expect(length) : message.expectAttachment(length);
        keep = length;
      } catch (OutOfMemoryError e) {
        message.dropBody("there is no memory for the message; raise memory in cleave.toml");
      }
    }
    partial = message;
    messageBytes = sum;
    target = into;
    kept = keep;
    total = length;
    arrived = 0;
  }
}

package dev.cleave.boundary.channel;

import dev.cleave.boundary.Message;
import java.io.EOFException;
import java.io.IOException;
import java.io.OutputStream;
import java.util.concurrent.locks.LockSupport;
import java.util.concurrent.locks.ReentrantLock;

/**
 * The writing end of a ring. Any number of threads may send; one message's frames stay together.
 */
final class RingWriter {
  private static final int YIELDS_BEFORE_SLEEP = 200;
  private static final long SLEEP_NANOS = 100_000;

  private final ReentrantLock lock = new ReentrantLock();
  private final Channel channel;
  private final Region region;
  private final int base;
  private final OutputStream doorbell;
  private long written;

  RingWriter(Channel channel, Region region, int base, OutputStream doorbell) {
    this.channel = channel;
    this.region = region;
    this.base = base;
    this.doorbell = doorbell;
  }

  void send(Message message) throws IOException {
    int attachments = message.attachmentCount();
    lock.lock();
    try {
      if (attachments > 0 || message.length() > 2 * Layout.CHUNK_BYTES) {
        // The reader wakes, and copies out, while this thread still copies in.
        ring();
      }
      write(message.array(), message.length(), attachments > 0);
      for (int i = 0; i < attachments; i++) {
        write(message.attachment(i), message.attachment(i).length, i + 1 < attachments);
      }
    } finally {
      lock.unlock();
    }
    ring();
  }

  private void write(byte[] bytes, int total, boolean more) throws IOException {
    for (int at = 0, chunk; at < total; at += chunk) {
      chunk = Math.min(Layout.CHUNK_BYTES, total - at);
      awaitRoom(8 + Message.padded(chunk));
      int first = Layout.beforeWrap(written + 8, chunk);
      region.copyOut(bytes, at, Layout.inRing(base, written + 8), first);
      region.copyOut(bytes, at + first, Layout.inRing(base, 0), chunk - first);
      region.store(
          Layout.inRing(base, written), (long) total << 32 | (more ? Layout.MORE : 0) | chunk);
      written += 8 + Message.padded(chunk);
      region.store(base + Layout.WRITTEN, written);
    }
  }

  /** A peer that lies about what it consumed only spoils the messages meant for itself. */
  @SuppressWarnings("ThreadPriorityCheck") // Yielding is for speed only.
  private void awaitRoom(int needed) throws IOException {
    for (int round = 0;
        written - region.load(base + Layout.CONSUMED) > Layout.RING_BYTES - needed;
        round++) {
      if (channel.isClosed()) {
        throw new EOFException("the channel is closed");
      } else if (round == 0) {
        ring();
      } else if (round < YIELDS_BEFORE_SLEEP) {
        Thread.yield();
      } else {
        LockSupport.parkNanos(SLEEP_NANOS);
      }
    }
  }

  private void ring() throws IOException {
    doorbell.write(0);
    doorbell.flush();
  }
}

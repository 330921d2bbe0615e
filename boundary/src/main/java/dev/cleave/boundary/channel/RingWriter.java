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
    lock.lock();
    try {
      int total = message.length();
      for (int at = 0, chunk; at < total; at += chunk) {
        chunk = Math.min(Layout.CHUNK_BYTES, total - at);
        int padded = Message.padded(chunk);
        awaitRoom(8 + padded);
        int start = offset(written + 8);
        int first = Math.min(padded, base + Layout.SPACING + Layout.RING_BYTES - start);
        region.copyOut(message.array(), at, start, first);
        region.copyOut(message.array(), at + first, offset(0), padded - first);
        region.store(offset(written), (long) total << 32 | chunk);
        written += 8 + padded;
        doorbell.write(0);
        doorbell.flush();
      }
    } finally {
      lock.unlock();
    }
  }

  /** A peer that lies about what it consumed only spoils the messages meant for itself. */
  @SuppressWarnings("ThreadPriorityCheck") // Yielding is for speed only.
  private void awaitRoom(int needed) throws IOException {
    for (int round = 0; written - region.load(base) > Layout.RING_BYTES - needed; round++) {
      if (channel.isClosed()) {
        throw new EOFException("the channel is closed");
      } else if (round < YIELDS_BEFORE_SLEEP) {
        Thread.yield();
      } else {
        LockSupport.parkNanos(SLEEP_NANOS);
      }
    }
  }

  private int offset(long position) {
    return base + Layout.SPACING + (int) (position & (Layout.RING_BYTES - 1));
  }
}

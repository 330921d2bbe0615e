package dev.cleave.boundary.channel;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.Side;
import java.io.IOException;
import org.jspecify.annotations.Nullable;

/** One side's view of a transport: its two rings and its lanes. Safe for any number of threads. */
public final class Channel {
  /** The message of the exception for a peer that has gone. */
  public static final String PEER_CLOSED = "the peer closed the channel";

  /** How an enclave ends when it lacks even the memory to say why. */
  public static final int NO_MEMORY_STATUS = 3;

  /**
   * Set where a partial or unaligned access to the region can leak the processor's stale data, as
   * from an SGX enclave (CVE-2022-21166, CVE-2022-21233).
   */
  public static final String WORD_BY_WORD_PROPERTY = "cleave.word-by-word";

  private static final long MIN_HANDOFF_NANOS = 5_000;
  private static final long MAX_HANDOFF_NANOS = 250_000;

  private final Region region;
  private final RingWriter writer;
  private final RingReader reader;
  private final Lane[] lanes = new Lane[Layout.LANES];
  private volatile boolean closed;

  public Channel(Side side, Transport transport, int maxMessageBytes) {
    region = new Region(transport.region());
    writer = new RingWriter(this, region, Layout.ring(side.other()), transport.doorbellOut());
    reader = new RingReader(region, Layout.ring(side), transport.doorbellIn(), maxMessageBytes);
    for (int i = 0; i < lanes.length; i++) {
      lanes[i] = new Lane(region, Layout.lane(i), side);
    }
  }

  /** Sends over the ring and wakes the peer. */
  public void send(Message message) throws IOException {
    writer.send(message);
  }

  /** Blocks until a whole message has come over the ring. */
  public Message receive() throws IOException {
    return reader.receive();
  }

  /** Host: takes a lane on which a worker is spinning, if there is one. */
  public @Nullable Lane claimLane(@Nullable Lane likely) {
    if (likely != null && likely.claim()) {
      return likely;
    }
    for (Lane lane : lanes) {
      if (lane.claim()) {
        return lane;
      }
    }
    return null;
  }

  public int idleWorkers() {
    int idle = 0;
    for (Lane lane : lanes) {
      idle += lane.hasIdleWorker() ? 1 : 0;
    }
    return idle;
  }

  /** Enclave: takes a lane to spin on, unless {@code maxIdle} workers already do. */
  public @Nullable Lane openLane(int maxIdle) {
    for (int i = idleWorkers() < maxIdle ? 0 : lanes.length; i < lanes.length; i++) {
      if (lanes[i].open()) {
        return lanes[i];
      }
    }
    return null;
  }

  /**
   * What blocking adds to a call. A hostile host can make the enclave spin a little more, or less.
   */
  public long handoffNanos() {
    return Math.max(
        MIN_HANDOFF_NANOS, Math.min(MAX_HANDOFF_NANOS, region.load(Layout.HANDOFF_COST)));
  }

  /**
   * Host: adds a measurement to the moving average. A very long one was a wait for a core, which
   * spinning would only have made longer.
   */
  public void recordHandoff(long nanos) {
    if (nanos <= MAX_HANDOFF_NANOS) {
      long average = handoffNanos();
      region.store(Layout.HANDOFF_COST, average + (nanos - average) / 8);
    }
  }

  /** Makes threads that wait for room give up. */
  public void close() {
    closed = true;
  }

  public boolean isClosed() {
    return closed;
  }
}

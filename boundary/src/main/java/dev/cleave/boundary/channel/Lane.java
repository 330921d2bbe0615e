package dev.cleave.boundary.channel;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.Side;
import java.io.IOException;
import java.util.concurrent.atomic.AtomicInteger;

/**
 * A mailbox for one message, in which two spinning threads take turns without a system call. One
 * thread on each side holds it at a time.
 *
 * <p>The state word says whose turn it is and whether the other side is watching. A message is
 * posted only to a watcher, and a watcher leaves only by clearing that bit. Both are
 * compare-and-set on the one word, so a message is either seen or refused, and a refused one takes
 * the ring.
 */
public final class Lane {
  private static final long ENCLAVE_TURN = 1;
  private static final long WATCHED = 2;

  /** The watcher is a worker between calls, so it takes a new call and nothing else. */
  private static final long IDLE = 4;

  private static final long FLAGS = 0xffff_ffffL;

  private static final int FREE = 0;
  private static final int HELD = -1;

  /** On this side: free, held, or the ticket of a holder that is busy and has lent it out. */
  private final AtomicInteger holder = new AtomicInteger();

  private int tickets;
  private final Region region;
  private final int base;
  private final long myTurn;

  Lane(Region region, int base, Side side) {
    this.region = region;
    this.base = base;
    this.myTurn = side == Side.ENCLAVE ? ENCLAVE_TURN : 0;
  }

  /** A lane that seems taken, and has no idle worker, is used by neither side. */
  static void disable(Region region, int base) {
    region.store(base, WATCHED);
  }

  public static boolean fits(Message message) {
    return message.size() <= Layout.LANE_CAPACITY;
  }

  boolean hasIdleWorker() {
    return (region.load(base) & FLAGS) == (WATCHED | IDLE);
  }

  /** Host: takes the lane if a worker waits there for a new call. */
  boolean claim() {
    int before = holder.get();
    return before != HELD && hasIdleWorker() && holder.compareAndSet(before, HELD);
  }

  public void release() {
    holder.lazySet(FREE);
  }

  /** Lets another thread take the lane once the peer has left it, so a blocked call keeps none. */
  public int lend() {
    tickets = tickets % Integer.MAX_VALUE + 1;
    int ticket = tickets;
    holder.lazySet(ticket);
    return ticket;
  }

  public boolean reclaim(int ticket) {
    return holder.compareAndSet(ticket, HELD);
  }

  /** Enclave: takes the lane for an idle worker. Its last message stays, and may be unread. */
  boolean open() {
    int before = holder.get();
    long state = region.load(base);
    if (before == HELD || (state & WATCHED) != 0 || !holder.compareAndSet(before, HELD)) {
      return false;
    }
    boolean opened = region.swap(base, state, (state & ~FLAGS) | WATCHED | IDLE);
    if (!opened) {
      release();
    }
    return opened;
  }

  /**
   * Hands a message to the watching peer and starts to watch, or returns false.
   *
   * @param thenIdle whether this is a worker's last word in a call
   */
  public boolean post(Message message, boolean thenIdle) {
    long state = region.load(base);
    long expected = myTurn | WATCHED | (message.to() == 0 ? IDLE : 0);
    if ((state & FLAGS) != expected || !fits(message)) {
      return false;
    }
    int length = message.length();
    region.copyOut(message.array(), 0, base + 8, Message.padded(length));
    return region.swap(
        base,
        state,
        (long) length << 32 | (myTurn ^ ENCLAVE_TURN) | WATCHED | (thenIdle ? IDLE : 0));
  }

  /** Copies the peer's message in, if it has come. */
  public boolean poll(Message into) throws IOException {
    long state = region.load(base);
    if ((state & ENCLAVE_TURN) != myTurn) {
      return false;
    }
    int length = (int) (state >> 32);
    if (length < Message.HEADER_BYTES || length > Layout.LANE_CAPACITY) {
      throw new IOException("the peer posted a message of impossible length " + length);
    }
    region.copyIn(base + 8, into.expect(length), 0, Message.padded(length));
    return true;
  }

  /** Stops watching. False means that a message has come and must still be polled. */
  public boolean leave() {
    long state = region.load(base);
    return (state & ENCLAVE_TURN) != myTurn && region.swap(base, state, state & ~(WATCHED | IDLE));
  }
}

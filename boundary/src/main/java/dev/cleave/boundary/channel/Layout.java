package dev.cleave.boundary.channel;

import dev.cleave.boundary.Side;
import java.nio.ByteBuffer;

/**
 * The byte layout of the shared region.
 *
 * <pre>
 * hand-off cost         in nanoseconds, as the host measures it
 * ring to the enclave   count of bytes written, count of bytes consumed, then frames
 * ring to the host      the same
 * lanes                 each a state word, then one message
 * </pre>
 *
 * A message on a ring is its body and then its attachments, each cut into frames. A frame is one
 * word, (segment length &lt;&lt; 32) | {@link #MORE} | chunk length, then the chunk padded to
 * words.
 */
public final class Layout {
  /** Words that different cores write lie this far apart: two cache lines are fetched together. */
  static final int SPACING = 128;

  static final int HANDOFF_COST = 0;

  static final int WRITTEN = 0;
  static final int CONSUMED = SPACING;
  static final int FRAMES = 2 * SPACING;
  static final int RING_BYTES = 1 << 20;
  static final int CHUNK_BYTES = 1 << 16;

  /** Another segment of the same message follows this one. */
  static final long MORE = 1L << 31;

  static final int LANES = 32;
  static final int LANE_BYTES = 1 << 14;
  static final int LANE_CAPACITY = LANE_BYTES - 8;

  private static final int FIRST_LANE = SPACING + 2 * (FRAMES + RING_BYTES);
  public static final int REGION_BYTES = FIRST_LANE + LANES * LANE_BYTES;

  private Layout() {}

  /** A region that no other process sees. */
  public static ByteBuffer privateRegion() {
    return ByteBuffer.allocateDirect(REGION_BYTES + 8).alignedSlice(8).slice(0, REGION_BYTES);
  }

  static int ring(Side reader) {
    return SPACING + (reader == Side.ENCLAVE ? 0 : FRAMES + RING_BYTES);
  }

  /** Where a position in a ring's stream lies. Whatever the position, that is within the ring. */
  static int inRing(int ring, long position) {
    return ring + FRAMES + (int) (position & (RING_BYTES - 1));
  }

  /** How many of {@code count} bytes from a position fit before the ring wraps. */
  static int beforeWrap(long position, int count) {
    return Math.min(count, RING_BYTES - (int) (position & (RING_BYTES - 1)));
  }

  static int lane(int index) {
    return FIRST_LANE + index * LANE_BYTES;
  }
}

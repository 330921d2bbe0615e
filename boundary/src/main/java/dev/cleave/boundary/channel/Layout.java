package dev.cleave.boundary.channel;

import dev.cleave.boundary.Side;

/**
 * The byte layout of the shared region.
 *
 * <pre>
 * ring to the enclave   count of bytes consumed, then frames
 * ring to the host      the same
 * lanes                 each a state word, then one message
 * </pre>
 *
 * A frame is one word, (message length &lt;&lt; 32) | chunk length, then the chunk padded to words.
 */
public final class Layout {
  /** Words that different cores write lie this far apart: two cache lines are fetched together. */
  static final int SPACING = 128;

  static final int RING_BYTES = 1 << 20;
  static final int CHUNK_BYTES = 1 << 17;
  static final int LANES = 32;
  static final int LANE_BYTES = 1 << 14;
  static final int LANE_CAPACITY = LANE_BYTES - 8;

  public static final int REGION_BYTES = 2 * (SPACING + RING_BYTES) + LANES * LANE_BYTES;

  private Layout() {}

  static int ring(Side reader) {
    return reader == Side.ENCLAVE ? 0 : SPACING + RING_BYTES;
  }

  static int lane(int index) {
    return 2 * (SPACING + RING_BYTES) + index * LANE_BYTES;
  }
}

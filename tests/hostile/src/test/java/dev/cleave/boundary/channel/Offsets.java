package dev.cleave.boundary.channel;

import dev.cleave.boundary.Side;

/** Tells tests where the bytes that the enclave reads lie in the region. */
public final class Offsets {
  private static final int RING = Layout.ring(Side.ENCLAVE);

  public static final int WRITTEN = RING + Layout.WRITTEN;
  public static final int FIRST_LANE = Layout.lane(0);
  public static final int LANE_CAPACITY = Layout.LANE_CAPACITY;
  public static final int RING_BYTES = Layout.RING_BYTES;

  private Offsets() {}

  public static int inRing(long position) {
    return Layout.inRing(RING, position);
  }
}

package dev.cleave.store.internal;

import java.nio.ByteBuffer;

/** Numbers as bytes that sort as the numbers do. */
public final class Ordered {
  private Ordered() {}

  public static byte[] ofLong(long value) {
    return ByteBuffer.allocate(Long.BYTES).putLong(value ^ Long.MIN_VALUE).array();
  }

  public static long toLong(byte[] bytes) {
    return ByteBuffer.wrap(bytes).getLong() ^ Long.MIN_VALUE;
  }

  public static byte[] ofInt(int value) {
    return ByteBuffer.allocate(Integer.BYTES).putInt(value ^ Integer.MIN_VALUE).array();
  }

  public static int toInt(byte[] bytes) {
    return ByteBuffer.wrap(bytes).getInt() ^ Integer.MIN_VALUE;
  }

  public static byte[] ofDouble(double value) {
    return ofLong(mirrorNegative(Double.doubleToLongBits(value)));
  }

  public static double toDouble(byte[] bytes) {
    return Double.longBitsToDouble(mirrorNegative(toLong(bytes)));
  }

  private static long mirrorNegative(long bits) {
    return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
  }
}

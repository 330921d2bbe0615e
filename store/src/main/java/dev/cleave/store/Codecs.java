package dev.cleave.store;

import dev.cleave.store.internal.Text;
import java.nio.ByteBuffer;

/** The standard codecs. As lambdas, they would bring every other function into an image. */
final class Codecs {
  private Codecs() {}

  private static byte[] ordered(long value) {
    return ByteBuffer.allocate(Long.BYTES).putLong(value ^ Long.MIN_VALUE).array();
  }

  private static long number(byte[] ordered) {
    return ByteBuffer.wrap(ordered).getLong() ^ Long.MIN_VALUE;
  }

  private static long mirrorNegative(long bits) {
    return bits < 0 ? bits ^ Long.MAX_VALUE : bits;
  }

  static final class Strings implements Codec<String> {
    @Override
    public String name() {
      return "string";
    }

    @Override
    public byte[] encode(String value) {
      return Text.encode(value);
    }

    @Override
    public String decode(byte[] bytes) {
      return Text.decode(bytes);
    }
  }

  static final class Bytes implements Codec<byte[]> {
    @Override
    public String name() {
      return "bytes";
    }

    @Override
    public byte[] encode(byte[] value) {
      return value;
    }

    @Override
    public byte[] decode(byte[] bytes) {
      return bytes;
    }
  }

  static final class Longs implements Codec<Long> {
    @Override
    public String name() {
      return "long";
    }

    @Override
    public byte[] encode(Long value) {
      return ordered(value);
    }

    @Override
    public Long decode(byte[] bytes) {
      return number(bytes);
    }
  }

  static final class Integers implements Codec<Integer> {
    @Override
    public String name() {
      return "integer";
    }

    @Override
    public byte[] encode(Integer value) {
      return ByteBuffer.allocate(Integer.BYTES).putInt(value ^ Integer.MIN_VALUE).array();
    }

    @Override
    public Integer decode(byte[] bytes) {
      return ByteBuffer.wrap(bytes).getInt() ^ Integer.MIN_VALUE;
    }
  }

  static final class Doubles implements Codec<Double> {
    @Override
    public String name() {
      return "double";
    }

    @Override
    public byte[] encode(Double value) {
      return ordered(mirrorNegative(Double.doubleToLongBits(value)));
    }

    @Override
    public Double decode(byte[] bytes) {
      return Double.longBitsToDouble(mirrorNegative(number(bytes)));
    }
  }
}

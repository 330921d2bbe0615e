package dev.cleave.boundary.codec;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.Refusal;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;

/**
 * The codec of a record of primitives and strings. Its bytes are those of a {@link Composite}, but
 * generated code writes and reads it in one go, which is much the quicker.
 */
public abstract non-sealed class Flat extends Codec {
  private static final VarHandle SHORT =
      MethodHandles.byteArrayViewVarHandle(short[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INT =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle LONG =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);

  final int scalarBytes;
  final int partCount;

  protected Flat(int scalarBytes, int partCount) {
    super(true);
    this.scalarBytes = scalarBytes;
    this.partCount = partCount;
  }

  /** Puts the scalars at an offset, and then gives each string to the encoder. */
  public void write(Object value, byte[] bytes, int at, Encoder encoder, Cell cell, Message out) {
    throw new Refusal(value.getClass().getName() + " does not cross in this direction");
  }

  public Object read(byte[] bytes, int at, Decoder decoder, Cell cell, Message in) {
    throw new Refusal("the class does not cross in this direction");
  }

  protected static void putByte(byte[] bytes, int at, byte value) {
    bytes[at] = value;
  }

  protected static void putShort(byte[] bytes, int at, short value) {
    SHORT.set(bytes, at, value);
  }

  protected static void putInt(byte[] bytes, int at, int value) {
    INT.set(bytes, at, value);
  }

  protected static void putLong(byte[] bytes, int at, long value) {
    LONG.set(bytes, at, value);
  }

  protected static void putBoolean(byte[] bytes, int at, boolean value) {
    bytes[at] = (byte) (value ? 1 : 0);
  }

  protected static void putChar(byte[] bytes, int at, char value) {
    putShort(bytes, at, (short) value);
  }

  protected static void putFloat(byte[] bytes, int at, float value) {
    putInt(bytes, at, Float.floatToRawIntBits(value));
  }

  protected static void putDouble(byte[] bytes, int at, double value) {
    putLong(bytes, at, Double.doubleToRawLongBits(value));
  }

  protected static byte getByte(byte[] bytes, int at) {
    return bytes[at];
  }

  protected static short getShort(byte[] bytes, int at) {
    return (short) SHORT.get(bytes, at);
  }

  protected static int getInt(byte[] bytes, int at) {
    return (int) INT.get(bytes, at);
  }

  protected static long getLong(byte[] bytes, int at) {
    return (long) LONG.get(bytes, at);
  }

  protected static boolean getBoolean(byte[] bytes, int at) {
    return bytes[at] != 0;
  }

  protected static char getChar(byte[] bytes, int at) {
    return (char) getShort(bytes, at);
  }

  protected static float getFloat(byte[] bytes, int at) {
    return Float.intBitsToFloat(getInt(bytes, at));
  }

  protected static double getDouble(byte[] bytes, int at) {
    return Double.longBitsToDouble(getLong(bytes, at));
  }
}

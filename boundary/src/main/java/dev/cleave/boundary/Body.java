package dev.cleave.boundary;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The numbers, strings and bytes in a {@link Message}. Every read is bounded by the length that
 * arrived.
 */
public abstract sealed class Body permits Message {
  public static final int MAX_BYTES = Integer.MAX_VALUE - 15;
  static final int INITIAL_BYTES = 128;

  /** Up to here one loop beats a loop and a bulk copy. */
  private static final int SHORT_STRING = 32;

  static final VarHandle SHORT = view(short[].class);
  static final VarHandle INT = view(int[].class);
  static final VarHandle LONG = view(long[].class);

  // A multiple of 8 long and zero beyond `length`, so copying whole words leaks no older message.
  byte[] bytes = new byte[INITIAL_BYTES];
  int length;
  int position;
  @Nullable String whyDropped;

  Body(int start) {
    length = start;
    position = start;
  }

  private static VarHandle view(Class<?> arrayType) {
    return MethodHandles.byteArrayViewVarHandle(arrayType, ByteOrder.LITTLE_ENDIAN);
  }

  /** Rounds a length up to whole 8-byte words. */
  public static int padded(int length) {
    return (length + 7) & ~7;
  }

  public int length() {
    return length;
  }

  /** The backing array. It is replaced whenever the message grows. */
  public byte[] array() {
    return bytes;
  }

  /** Appends {@code count} bytes for the caller to fill, and returns their offset. */
  public int reserve(long count) {
    int at = length;
    if (count > bytes.length - at) {
      grow(at + count);
    }
    length = at + (int) count;
    return at;
  }

  private void grow(long needed) {
    if (needed > MAX_BYTES) {
      throw new Refusal("a message holds at most " + MAX_BYTES + " bytes, not " + needed);
    }
    byte[] old = bytes;
    bytes =
        Arrays.copyOf(
            old,
            padded(
                (int)
                    Math.min(MAX_BYTES, Math.max(needed, 2L * Integer.highestOneBit(old.length)))));
    Arrays.fill(old, (byte) 0);
  }

  /** Consumes {@code count} bytes, and returns their offset. */
  public int take(long count) {
    int at = position;
    if (count < 0 || count > length - at) {
      throw new Refusal(whyDropped != null ? whyDropped : "the message is cut short");
    }
    position = at + (int) count;
    return at;
  }

  public int position() {
    return position;
  }

  /** Returns to an offset that {@link #position} or {@link #take} gave. */
  public void seek(int offset) {
    position = offset;
  }

  public int remaining() {
    return length - position;
  }

  public void requireEnd() {
    if (position != length || whyDropped != null) {
      throw new Refusal(whyDropped != null ? whyDropped : "the message has bytes left over");
    }
  }

  public void writeBoolean(boolean value) {
    writeByte((byte) (value ? 1 : 0));
  }

  public void writeByte(byte value) {
    int at = reserve(1);
    bytes[at] = value;
  }

  public void writeShort(short value) {
    int at = reserve(2);
    SHORT.set(bytes, at, value);
  }

  public void writeChar(char value) {
    writeShort((short) value);
  }

  public void writeInt(int value) {
    int at = reserve(4);
    INT.set(bytes, at, value);
  }

  public void writeLong(long value) {
    int at = reserve(8);
    LONG.set(bytes, at, value);
  }

  public void writeFloat(float value) {
    writeInt(Float.floatToRawIntBits(value));
  }

  public void writeDouble(double value) {
    writeLong(Double.doubleToRawLongBits(value));
  }

  public void writeBytes(byte[] source, int offset, int count) {
    writeInt(count);
    int at = reserve(count);
    System.arraycopy(source, offset, bytes, at, count);
  }

  /** Writes any sequence of chars, well-formed or not: Latin-1 if it fits, else UTF-16 units. */
  @SuppressWarnings("deprecation") // It drops the high bytes, and these are known to be zero.
  public void writeString(String value) {
    int count = value.length();
    int start = reserve(4L + count);
    int at = start + 4;
    byte[] target = bytes;
    INT.set(target, start, count);
    int seen = 0;
    if (count <= SHORT_STRING) {
      for (int i = 0; i < count; i++) {
        char unit = value.charAt(i);
        seen |= unit;
        target[at + i] = (byte) unit;
      }
    } else {
      for (int i = 0; i < count; i++) {
        seen |= value.charAt(i);
      }
      value.getBytes(0, count, target, at);
    }
    if (seen > 0xff) {
      INT.set(bytes, start, ~count);
      reserve(count);
      for (int i = 0; i < count; i++) {
        SHORT.set(bytes, at + 2 * i, (short) value.charAt(i));
      }
    }
  }

  public boolean readBoolean() {
    return readByte() != 0;
  }

  public byte readByte() {
    return bytes[take(1)];
  }

  public short readShort() {
    return (short) SHORT.get(bytes, take(2));
  }

  public char readChar() {
    return (char) readShort();
  }

  public int readInt() {
    return (int) INT.get(bytes, take(4));
  }

  public long readLong() {
    return (long) LONG.get(bytes, take(8));
  }

  public float readFloat() {
    return Float.intBitsToFloat(readInt());
  }

  public double readDouble() {
    return Double.longBitsToDouble(readLong());
  }

  @SuppressWarnings("deprecation") // With a high byte of zero it is Latin-1, and the quickest way.
  public String readString() {
    int count = readInt();
    if (count >= 0) {
      return new String(bytes, 0, take(count), count);
    }
    count = ~count;
    int at = take(2L * count);
    char[] chars = new char[count];
    for (int i = 0; i < count; i++) {
      chars[i] = (char) (short) SHORT.get(bytes, at + 2 * i);
    }
    return new String(chars);
  }
}

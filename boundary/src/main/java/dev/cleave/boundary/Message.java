package dev.cleave.boundary;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one call or reply, in private memory, for one thread at a time. Every read is
 * bounded by the length that arrived.
 *
 * <pre>
 * 0 kind   1 flags   4 entry   8 strand to   12 strand from   16 body, little-endian
 * </pre>
 */
public final class Message {
  public static final int HEADER_BYTES = 16;
  public static final int MAX_BYTES = Integer.MAX_VALUE - 15;

  public static final byte CALL = 1;
  public static final byte RETURN = 2;
  public static final byte THROW = 3;
  public static final byte REFUSE = 4;

  private static final int INITIAL_BYTES = 128;
  private static final int RETAINED_BYTES = 1 << 16;
  private static final VarHandle SHORT = view(short[].class);
  private static final VarHandle INT = view(int[].class);
  private static final VarHandle LONG = view(long[].class);

  // A multiple of 8 long and zero beyond `length`, so copying whole words leaks no older message.
  private byte[] bytes = new byte[INITIAL_BYTES];
  private int length = HEADER_BYTES;
  private int position = HEADER_BYTES;
  private @Nullable String whyDropped;

  private static VarHandle view(Class<?> arrayType) {
    return MethodHandles.byteArrayViewVarHandle(arrayType, ByteOrder.LITTLE_ENDIAN);
  }

  /** Rounds a length up to whole 8-byte words. */
  public static int padded(int length) {
    return (length + 7) & ~7;
  }

  /** Empties the message and wipes it, so that what crossed does not linger in a heap dump. */
  public void clear() {
    if (bytes.length > RETAINED_BYTES) {
      Arrays.fill(bytes, (byte) 0);
      bytes = new byte[INITIAL_BYTES];
    } else {
      for (int i = 0; i < length; i += 8) {
        LONG.set(bytes, i, 0L);
      }
    }
    length = HEADER_BYTES;
    position = HEADER_BYTES;
    whyDropped = null;
  }

  public void start(byte kind, int entry) {
    clear();
    bytes[0] = kind;
    INT.set(bytes, 4, entry);
  }

  public void address(int to, int from) {
    INT.set(bytes, 8, to);
    INT.set(bytes, 12, from);
  }

  public byte kind() {
    return bytes[0];
  }

  public int entry() {
    return (int) INT.get(bytes, 4);
  }

  /** The strand that waits for this message, or 0 for a call that any worker may take. */
  public int to() {
    return (int) INT.get(bytes, 8);
  }

  public int from() {
    return (int) INT.get(bytes, 12);
  }

  public int length() {
    return length;
  }

  /** The backing array. It is replaced whenever the message grows. */
  public byte[] array() {
    return bytes;
  }

  /** Makes room for an arriving message, which the channel then copies into {@link #array}. */
  public void expect(int total) {
    clear();
    if (total > bytes.length) {
      bytes = new byte[padded(total)];
    }
    length = total;
  }

  /** Marks a message of which only the header was kept: reading its body refuses the call. */
  public void dropBody(String reason) {
    whyDropped = reason;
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
    bytes = Arrays.copyOf(old, padded((int) Math.min(MAX_BYTES, Math.max(needed, 2L * length))));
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
  public void writeString(String value) {
    int count = value.length();
    int start = length;
    writeInt(count);
    int at = reserve(count);
    byte[] target = bytes;
    int seen = 0;
    for (int i = 0; i < count; i++) {
      char c = value.charAt(i);
      seen |= c;
      target[at + i] = (byte) c;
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

  public byte[] readBytes() {
    int count = readInt();
    int at = take(count);
    return Arrays.copyOfRange(bytes, at, at + count);
  }

  public String readString() {
    int count = readInt();
    if (count >= 0) {
      return new String(bytes, take(count), count, ISO_8859_1);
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

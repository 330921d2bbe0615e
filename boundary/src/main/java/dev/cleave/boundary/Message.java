package dev.cleave.boundary;

import static java.util.Objects.requireNonNull;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one call or reply, in private memory, for one thread at a time. Every read is
 * bounded by the length that arrived.
 *
 * <pre>
 * 0 kind   1 flags   2 microseconds run   4 entry   8 strand to   12 strand from   16 body
 * </pre>
 *
 * Numbers are little-endian. A large byte array is not copied into the body but attached, and goes
 * straight from the sender's array through the ring into the receiver's.
 */
public final class Message {
  public static final int HEADER_BYTES = 16;
  public static final int MAX_BYTES = Integer.MAX_VALUE - 15;

  public static final byte CALL = 1;
  public static final byte RETURN = 2;
  public static final byte THROW = 3;
  public static final byte REFUSE = 4;
  public static final byte OVERFLOW = 5;
  public static final byte EXHAUSTED = 6;

  public static final int INTERRUPTED = 1;
  public static final int VIRTUAL = 2;

  /** The size from which a byte array is attached. */
  public static final int ATTACHED_BYTES = 1 << 14;

  @SuppressWarnings("MutablePublicArray") // It is empty.
  public static final byte[] NO_BYTES = {};

  private static final int INITIAL_BYTES = 128;
  private static final int RETAINED_BYTES = 1 << 17;
  private static final int SMALL_BYTES = 64;

  /** Up to here one loop beats a loop and a bulk copy. */
  private static final int SHORT_STRING = 32;

  private static final VarHandle SHORT = view(short[].class);
  private static final VarHandle INT = view(int[].class);
  private static final VarHandle LONG = view(long[].class);

  // A multiple of 8 long and zero beyond `length`, so copying whole words leaks no older message.
  private byte[] bytes = new byte[INITIAL_BYTES];
  private int length = HEADER_BYTES;
  private int position = HEADER_BYTES;
  private @Nullable String whyDropped;
  private @Nullable List<byte[]> attachments;
  private int attachmentsRead;
  private long attachedBytes;

  private static VarHandle view(Class<?> arrayType) {
    return MethodHandles.byteArrayViewVarHandle(arrayType, ByteOrder.LITTLE_ENDIAN);
  }

  /** Rounds a length up to whole 8-byte words. */
  public static int padded(int length) {
    return (length + 7) & ~7;
  }

  /** Empties the message and wipes it, so that what crossed does not linger in a heap dump. */
  public void clear() {
    if (length > SMALL_BYTES) {
      Arrays.fill(bytes, 0, padded(length), (byte) 0);
    } else {
      for (int i = 0; i < length; i += 8) {
        LONG.set(bytes, i, 0L);
      }
    }
    length = HEADER_BYTES;
    position = HEADER_BYTES;
    if (attachments != null || whyDropped != null) {
      whyDropped = null;
      attachments = null;
      attachmentsRead = 0;
      attachedBytes = 0;
    }
    if (bytes.length > RETAINED_BYTES) {
      bytes = new byte[INITIAL_BYTES];
    }
  }

  public void start(byte kind, int entry) {
    clear();
    bytes[0] = kind;
    INT.set(bytes, 4, entry);
  }

  /**
   * Completes the header. {@code runMicros} is how long a worker that woke to a call took for it.
   */
  public void address(int to, int from, int flags, long runMicros) {
    bytes[1] = (byte) flags;
    SHORT.set(bytes, 2, (short) Math.min(runMicros, Character.MAX_VALUE));
    INT.set(bytes, 8, to);
    INT.set(bytes, 12, from);
  }

  public byte kind() {
    return bytes[0];
  }

  public boolean has(int flag) {
    return (bytes[1] & flag) != 0;
  }

  public int runMicros() {
    return (char) (short) SHORT.get(bytes, 2);
  }

  /** The length with the attachments. */
  public long size() {
    return length + attachedBytes;
  }

  public int attachmentCount() {
    return attachments == null ? 0 : attachments.size();
  }

  public byte[] attachment(int index) {
    return requireNonNull(attachments).get(index);
  }

  private byte[] attach(byte[] array) {
    if (attachments == null) {
      attachments = new ArrayList<>();
    }
    attachments.add(array);
    attachedBytes += array.length;
    return array;
  }

  /** Makes room for an arriving attachment. */
  public byte[] expectAttachment(int count) {
    return attach(new byte[count]);
  }

  public void writeArray(byte[] array) {
    if (array.length < ATTACHED_BYTES) {
      writeBytes(array, 0, array.length);
    } else {
      writeInt(-1);
      attach(array);
    }
  }

  /** Reads what {@link #writeArray} or {@link #writeBytes} wrote. */
  public byte[] readBytes() {
    int count = readInt();
    if (count == -1 && whyDropped == null && attachmentsRead < attachmentCount()) {
      return attachment(attachmentsRead++);
    }
    int at = take(count);
    return Arrays.copyOfRange(bytes, at, at + count);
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

  /** Makes room for an arriving body, and returns the array for the channel to copy it into. */
  public byte[] expect(int total) {
    clear();
    if (total > bytes.length) {
      bytes = new byte[padded(total)];
    }
    length = total;
    return bytes;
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

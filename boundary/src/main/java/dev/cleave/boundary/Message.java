package dev.cleave.boundary;

import static java.util.Objects.requireNonNull;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * The bytes of one call or reply, in private memory, for one thread at a time.
 *
 * <pre>
 * 0 kind   1 flags   2 microseconds run   4 entry   8 strand to   12 strand from   16 body
 * </pre>
 *
 * Numbers are little-endian. A large byte array is not copied into the body but attached, and goes
 * straight from the sender's array through the ring into the receiver's.
 */
public final class Message extends Body {
  public static final int HEADER_BYTES = 16;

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

  private static final int RETAINED_BYTES = 1 << 17;
  private static final int SMALL_BYTES = 64;

  private @Nullable List<byte[]> attachments;
  private int attachmentsRead;
  private long attachedBytes;

  public Message() {
    super(HEADER_BYTES);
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
}

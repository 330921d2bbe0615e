package dev.cleave.attest.input;

import java.nio.ByteOrder;

/** Reads a binary structure field by field. Each length is checked before anything is allocated. */
public final class Cursor {
  private static final String FIX = "Get it again, and copy it as binary.";

  private final String what;
  private final Bytes bytes;
  private final ByteOrder order;
  private int position;

  /** {@code what} names the structure in messages, as in "the quote". */
  public Cursor(String what, Bytes bytes, ByteOrder order) {
    this.what = what;
    this.bytes = bytes;
    this.order = order;
  }

  public Bytes take(long length, String field) throws Refusal {
    if (length > remaining()) {
      throw new Refusal(
          "%s is truncated: its %s needs %d bytes at offset %d, and %d are left"
              .formatted(what, field, length, position, remaining()),
          FIX);
    }
    position += (int) length;
    return bytes.slice(position - (int) length, (int) length);
  }

  public int u8(String field) throws Refusal {
    return (int) number(1, field);
  }

  public int u16(String field) throws Refusal {
    return (int) number(2, field);
  }

  public long u32(String field) throws Refusal {
    return number(4, field);
  }

  /** A field that follows its own length of two bytes. */
  public Bytes sized16(String field) throws Refusal {
    return take(u16(field), field);
  }

  /** A field that follows its own length of four bytes. */
  public Bytes sized32(String field) throws Refusal {
    return take(u32(field), field);
  }

  /** Everything read so far. */
  public Bytes consumed() {
    return bytes.slice(0, position);
  }

  public int remaining() {
    return bytes.length() - position;
  }

  public void end() throws Refusal {
    if (remaining() > 0) {
      throw new Refusal(what + " has " + remaining() + " bytes after its last field", FIX);
    }
  }

  private long number(int length, String field) throws Refusal {
    Bytes number = take(length, field);
    return (order.equals(ByteOrder.BIG_ENDIAN) ? number.reversed() : number)
        .littleEndian(0, length);
  }
}

package dev.cleave.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;

/**
 * Writes the fields that stored and remote formats are made of. A number is 8 bytes, a flag is 1,
 * and bytes or UTF-8 text follow a length of 4. All are big-endian.
 */
public final class Packet {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();

  /** Adds a format's first line, which has no length. */
  public Packet header(String line) {
    out.writeBytes(line.getBytes(UTF_8));
    return this;
  }

  public Packet flag(boolean value) {
    out.write(value ? 1 : 0);
    return this;
  }

  public Packet number(long value) {
    out.writeBytes(ByteBuffer.allocate(Long.BYTES).putLong(value).array());
    return this;
  }

  public Packet bytes(byte[] value) {
    out.writeBytes(ByteBuffer.allocate(Integer.BYTES).putInt(value.length).array());
    out.writeBytes(value);
    return this;
  }

  public Packet text(String value) {
    return bytes(value.getBytes(UTF_8));
  }

  public byte[] toBytes() {
    return out.toByteArray();
  }

  /** The packet after its length, for a stream. */
  public byte[] toFrame() {
    return new Packet().bytes(toBytes()).toBytes();
  }

  /** Reads what {@link #toFrame} made. */
  public static PacketReader readFrame(InputStream stream, int mostBytes) throws IOException {
    DataInputStream in = new DataInputStream(stream);
    int length = in.readInt();
    if (length < 0 || length > mostBytes) {
      throw new IOException("a message has " + length + " bytes, and the limit is " + mostBytes);
    }
    byte[] bytes = new byte[length];
    in.readFully(bytes);
    return new PacketReader(bytes);
  }
}

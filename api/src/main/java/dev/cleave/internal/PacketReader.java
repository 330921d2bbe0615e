package dev.cleave.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;

/** Reads a {@link Packet}. Every length is bounded by what is there. */
public final class PacketReader {
  private final ByteBuffer in;

  public PacketReader(byte[] bytes) {
    in = ByteBuffer.wrap(bytes);
  }

  public void header(String line) throws IOException {
    byte[] expected = line.getBytes(UTF_8);
    if (!Arrays.equals(take(expected.length), expected)) {
      throw new IOException("it does not start with " + line.strip());
    }
  }

  public boolean flag() throws IOException {
    return take(1)[0] != 0;
  }

  public long number() throws IOException {
    return ByteBuffer.wrap(take(Long.BYTES)).getLong();
  }

  public byte[] bytes() throws IOException {
    return take(ByteBuffer.wrap(take(Integer.BYTES)).getInt());
  }

  public String text() throws IOException {
    return new String(bytes(), UTF_8);
  }

  public int remaining() {
    return in.remaining();
  }

  public void requireEnd() throws IOException {
    if (in.hasRemaining()) {
      throw new IOException("it has bytes left over");
    }
  }

  private byte[] take(int count) throws IOException {
    if (count < 0 || count > in.remaining()) {
      throw new IOException("it is cut short");
    }
    byte[] bytes = new byte[count];
    in.get(bytes);
    return bytes;
  }
}

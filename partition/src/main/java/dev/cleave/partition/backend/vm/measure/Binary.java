package dev.cleave.partition.backend.vm.measure;

import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.UUID;

/** The little-endian structures of PC firmware. */
final class Binary {
  static final int PAGE_BYTES = 4096;
  static final int GUID_BYTES = 16;

  private Binary() {}

  static ByteBuffer of(byte[] bytes) {
    return ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  static ByteBuffer zeros(int length) {
    return of(new byte[length]);
  }

  /** All of a buffer, wherever its position is. */
  static byte[] bytes(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.capacity()];
    buffer.get(0, bytes);
    return bytes;
  }

  /** As UEFI stores it: only its first three parts are little-endian. */
  static byte[] guid(String text) {
    UUID id = UUID.fromString(text);
    long high = id.getMostSignificantBits();
    return zeros(GUID_BYTES)
        .putInt((int) (high >> 32))
        .putShort((short) (high >> 16))
        .putShort((short) high)
        .putLong(Long.reverseBytes(id.getLeastSignificantBits()))
        .array();
  }

  static boolean hasAt(byte[] bytes, int offset, byte[] part) {
    return offset >= 0
        && offset <= bytes.length - part.length
        && Arrays.equals(bytes, offset, offset + part.length, part, 0, part.length);
  }

  /** Returns -1 if the part is not there. */
  static int find(byte[] bytes, byte[] part, int from) {
    for (int offset = from; offset < bytes.length; offset++) {
      if (bytes[offset] == part[0] && hasAt(bytes, offset, part)) {
        return offset;
      }
    }
    return -1;
  }
}

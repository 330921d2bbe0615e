package dev.cleave.attest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.ByteArrayOutputStream;
import java.security.MessageDigest;
import java.util.Arrays;
import java.util.HexFormat;

/** Writes binary structures. It shares no code with the parsers under test. */
final class Wire {
  private final ByteArrayOutputStream out = new ByteArrayOutputStream();
  private final boolean bigEndian;

  private Wire(boolean bigEndian) {
    this.bigEndian = bigEndian;
  }

  static Wire little() {
    return new Wire(false);
  }

  static Wire big() {
    return new Wire(true);
  }

  Wire number(int length, long value) {
    for (int i = 0; i < length; i++) {
      out.write((int) (value >>> (8 * (bigEndian ? length - 1 - i : i))));
    }
    return this;
  }

  Wire bytes(byte[] bytes) {
    out.writeBytes(bytes);
    return this;
  }

  Wire hex(String digits) {
    return bytes(HexFormat.of().parseHex(digits));
  }

  Wire text(String text) {
    return bytes(text.getBytes(UTF_8));
  }

  Wire zeros(int count) {
    return bytes(new byte[count]);
  }

  /** Fills with zeros up to an offset. */
  Wire at(int offset) {
    return zeros(offset - out.size());
  }

  /** Adds bytes after their count, which takes {@code length} bytes. */
  Wire sized(int length, byte[] bytes) {
    return number(length, bytes.length).bytes(bytes);
  }

  byte[] done() {
    return out.toByteArray();
  }

  static byte[] filled(int length, int value) {
    byte[] bytes = new byte[length];
    Arrays.fill(bytes, (byte) value);
    return bytes;
  }

  /** A copy with one bit of one byte changed. Which bit depends on the index. */
  static byte[] flipped(byte[] bytes, int index) {
    byte[] copy = bytes.clone();
    copy[index] ^= (byte) (1 << (index % 8));
    return copy;
  }

  static byte[] sha256(byte[] bytes) {
    return Unchecked.get(() -> MessageDigest.getInstance("SHA-256").digest(bytes));
  }

  static String toHex(byte[] bytes) {
    return HexFormat.of().formatHex(bytes);
  }
}

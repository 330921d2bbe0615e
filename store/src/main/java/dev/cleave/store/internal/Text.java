package dev.cleave.store.internal;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import java.nio.ByteBuffer;

/**
 * Each char of a string by itself, in one to three bytes as in UTF-8. Unlike UTF-8, that keeps a
 * lone surrogate and sorts as {@link String#compareTo} does.
 */
public final class Text {
  private Text() {}

  public static byte[] encode(String text) {
    int length = text.length();
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      length += c < 0x80 ? 0 : c < 0x800 ? 1 : 2;
    }
    if (length == text.length()) {
      return text.getBytes(ISO_8859_1);
    }
    ByteBuffer out = ByteBuffer.allocate(length);
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      if (c < 0x80) {
        out.put((byte) c);
      } else if (c < 0x800) {
        out.put((byte) (0xc0 | c >> 6)).put(tail(c));
      } else {
        out.put((byte) (0xe0 | c >> 12)).put(tail(c >> 6)).put(tail(c));
      }
    }
    return out.array();
  }

  private static byte tail(int bits) {
    return (byte) (0x80 | (bits & 0x3f));
  }

  public static String decode(byte[] bytes) {
    int all = 0;
    for (byte b : bytes) {
      all |= b;
    }
    if (all >= 0) {
      return new String(bytes, ISO_8859_1);
    }
    char[] chars = new char[bytes.length];
    int count = 0;
    for (byte b : bytes) {
      if ((b & 0xc0) == 0x80) {
        chars[count - 1] = (char) (chars[count - 1] << 6 | (b & 0x3f));
      } else {
        chars[count++] = (char) (b >= 0 ? b : b & 0x1f);
      }
    }
    return new String(chars, 0, count);
  }
}

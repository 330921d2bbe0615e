package dev.cleave.attest.input;

import java.io.ByteArrayOutputStream;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** An immutable string of bytes, so that what was checked is what is used. */
public final class Bytes {
  public static final Bytes EMPTY = new Bytes(new byte[0]);

  private final byte[] bytes;

  private Bytes(byte[] bytes) {
    this.bytes = bytes;
  }

  public static Bytes of(byte[] bytes) {
    return new Bytes(bytes.clone());
  }

  /** Throws {@link IllegalArgumentException} for anything but pairs of hex digits. */
  public static Bytes ofHex(String hex) {
    return new Bytes(HexFormat.of().parseHex(hex));
  }

  public static Bytes join(List<Bytes> parts) {
    ByteArrayOutputStream joined = new ByteArrayOutputStream();
    parts.forEach(part -> joined.writeBytes(part.bytes));
    return new Bytes(joined.toByteArray());
  }

  public int length() {
    return bytes.length;
  }

  /** The byte at an index, unsigned. */
  public int at(int index) {
    return Byte.toUnsignedInt(bytes[index]);
  }

  /** The little-endian number of up to 8 bytes at an offset. */
  public long littleEndian(int offset, int length) {
    long value = 0;
    for (int i = length - 1; i >= 0; i--) {
      value = (value << 8) | at(offset + i);
    }
    return value;
  }

  public Bytes slice(int offset, int length) {
    byte[] part = new byte[length];
    System.arraycopy(bytes, offset, part, 0, length);
    return new Bytes(part);
  }

  public Bytes from(int offset) {
    return slice(offset, bytes.length - offset);
  }

  public Bytes plus(Bytes more) {
    return join(List.of(this, more));
  }

  /** Adds zeros up to a length. Longer bytes stay as they are. */
  public Bytes padded(int length) {
    return new Bytes(Arrays.copyOf(bytes, Math.max(length, bytes.length)));
  }

  public Bytes reversed() {
    return new Bytes(org.bouncycastle.util.Arrays.reverse(bytes));
  }

  /** Keeps the bits that are set in a mask of the same length. */
  public Bytes masked(Bytes mask) {
    byte[] kept = bytes.clone();
    for (int i = 0; i < kept.length; i++) {
      kept[i] &= mask.bytes[i];
    }
    return new Bytes(kept);
  }

  public boolean isZero() {
    return Arrays.equals(bytes, new byte[bytes.length]);
  }

  public boolean hasAt(int offset, Bytes part) {
    return offset + part.length() <= bytes.length && slice(offset, part.length()).equals(part);
  }

  public Bytes digest(String algorithm) {
    try {
      return new Bytes(MessageDigest.getInstance(algorithm).digest(bytes));
    } catch (NoSuchAlgorithmException e) {
      throw new IllegalStateException("this JDK lacks " + algorithm, e);
    }
  }

  public byte[] toArray() {
    return bytes.clone();
  }

  public String hex() {
    return HexFormat.of().formatHex(bytes);
  }

  @Override
  public boolean equals(@Nullable Object other) {
    return other instanceof Bytes that && Arrays.equals(bytes, that.bytes);
  }

  @Override
  public int hashCode() {
    return Arrays.hashCode(bytes);
  }

  @Override
  public String toString() {
    return hex();
  }
}

package dev.cleave.store.internal.block;

import dev.cleave.store.internal.disk.Medium;
import java.nio.ByteBuffer;

/**
 * Where a block lies, and all that opens it. It holds the block's tag, so a root vouches for every
 * page below it, and an older or another page in that place is refused.
 *
 * @param length that of the plaintext, before it was padded to whole pages
 */
public record Ref(
    int page, int length, int generation, Salt salt, long number, long tagHigh, long tagLow) {
  public static final int BYTES = 52;

  /** Where the tag starts. */
  public static final int TAG = BYTES - Gcm.TAG;

  public static Ref read(byte[] bytes, int at) {
    ByteBuffer in = ByteBuffer.wrap(bytes, at, BYTES);
    return new Ref(
        in.getInt(),
        in.getInt(),
        in.getInt(),
        Salt.read(in),
        in.getLong(),
        in.getLong(),
        in.getLong());
  }

  public ByteBuffer writeTo(ByteBuffer out) {
    salt.writeTo(out.putInt(page).putInt(length).putInt(generation));
    return out.putLong(number).putLong(tagHigh).putLong(tagLow);
  }

  public int pages() {
    return pagesFor(length);
  }

  static int pagesFor(int length) {
    return Math.max(1, (length + Medium.PAGE - 1) / Medium.PAGE);
  }
}

package dev.cleave.shield.internal.format;

/**
 * Where the chunks of an encrypted file lie. After the {@link Header}, each is {@link #PLAIN} bytes
 * and a tag. The last, and only the last, is shorter, so it may be a tag alone.
 */
public final class Layout {
  public static final int HEADER = 512;

  /** With larger chunks, the JIT compiler takes far longer to reach the AES instructions. */
  public static final int PLAIN = 4096;

  public static final int SEALED = PLAIN + Gcm.TAG_BYTES;

  /** So many chunks cross in one call. */
  public static final int BLOCK_CHUNKS = 128;

  public static final int BLOCK = BLOCK_CHUNKS * SEALED;

  private Layout() {}

  public static long offsetOf(long chunk) {
    return HEADER + chunk * SEALED;
  }

  public static long chunksIn(long fileBytes) {
    return Math.max(0, fileBytes - HEADER) / SEALED + 1;
  }

  /** The first chunk that starts at or after an offset. The header counts as part of chunk 0. */
  public static long chunkFrom(long offset) {
    return offset == 0 ? 0 : Math.max(1, (offset - HEADER + SEALED - 1) / SEALED);
  }
}

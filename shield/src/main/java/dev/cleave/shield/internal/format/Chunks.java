package dev.cleave.shield.internal.format;

import dev.cleave.shield.DataKey;
import java.io.IOException;

/**
 * Opens a file's chunks in order, from any one on. Each block that it is fed holds whole chunks.
 */
public final class Chunks {
  private final Gcm cipher;
  private final Feed feed;
  private byte[] block = Gcm.NOTHING;
  private int at;
  private long index;
  private boolean ended;
  private boolean failed;

  public Chunks(Header header, DataKey key, long first, Feed feed) {
    cipher = header.cipher(key);
    index = first;
    this.feed = feed;
  }

  /** Returns how many of up to {@link Layout#PLAIN} bytes it wrote, or -1 after the last chunk. */
  public int next(byte[] out, int offset) throws IOException {
    requireSound();
    if (ended) {
      return -1;
    }
    failed = true;
    if (at == block.length) {
      block = feed.next();
      at = 0;
    }
    int length = Math.min(Layout.SEALED, block.length - at);
    boolean last = length < Layout.SEALED;
    if (!cipher.open(index, last ? 1 : 0, Gcm.NOTHING, block, at, length, out, offset)) {
      throw Header.damaged();
    }
    at += length;
    index++;
    ended = last;
    failed = false;
    return length - Gcm.TAG_BYTES;
  }

  /** Wrapped code may have caught a failure, and gone on as if its input had ended. */
  public void requireSound() {
    if (failed) {
      throw Header.damaged();
    }
  }
}

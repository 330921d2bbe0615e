package dev.cleave.shield.internal.format;

import dev.cleave.shield.DataKey;
import java.io.IOException;
import java.io.OutputStream;
import java.util.Arrays;
import java.util.Objects;

/**
 * Writes an encrypted file. Without {@link #finish} it has no last chunk, and never opens. Closing
 * and flushing do nothing, so wrapped code can neither vouch for its result nor show the host where
 * its records end.
 */
public final class Encrypting extends OutputStream {
  private final Gcm cipher;
  private final Drain drain;
  private final byte[] plain = new byte[Layout.PLAIN];
  private int held;
  private byte[] block;
  private int filled;
  private long index;
  private boolean finished;

  /** The header must be fresh. */
  public Encrypting(Header header, DataKey key, Drain drain) {
    cipher = header.cipher(key);
    this.drain = drain;
    block = Arrays.copyOf(header.bytes(), Layout.HEADER + Layout.SEALED);
    filled = Layout.HEADER;
  }

  @Override
  public synchronized void write(int b) throws IOException {
    requireOpen();
    plain[held++] = (byte) b;
    if (held == Layout.PLAIN) {
      seal();
    }
  }

  @Override
  public synchronized void write(byte[] buffer, int offset, int length) throws IOException {
    Objects.checkFromIndexSize(offset, length, buffer.length);
    requireOpen();
    for (int done = 0, count; done < length; done += count) {
      count = Math.min(length - done, Layout.PLAIN - held);
      System.arraycopy(buffer, offset + done, plain, held, count);
      held += count;
      if (held == Layout.PLAIN) {
        seal();
      }
    }
  }

  public synchronized void finish() throws IOException {
    requireOpen();
    seal();
  }

  private void requireOpen() throws IOException {
    if (finished) {
      throw new IOException("The encrypted file is closed, or a write to it has failed.");
    }
  }

  private void seal() throws IOException {
    boolean last = held < Layout.PLAIN;
    // If this fails, the file has a gap and must take no more.
    finished = true;
    if (filled + Layout.SEALED > block.length) {
      block = Arrays.copyOf(block, Layout.HEADER + Layout.BLOCK);
    }
    cipher.seal(index++, last ? 1 : 0, Gcm.NOTHING, plain, 0, held, block, filled);
    filled += held + Gcm.TAG_BYTES;
    held = 0;
    if (last || filled >= Layout.BLOCK) {
      byte[] full = filled == block.length ? block : Arrays.copyOf(block, filled);
      block = last ? Gcm.NOTHING : new byte[Layout.BLOCK];
      filled = 0;
      drain.put(full);
    }
    finished = last;
  }
}

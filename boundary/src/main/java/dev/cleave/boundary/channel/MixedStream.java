package dev.cleave.boundary.channel;

import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;

/**
 * A pipe that carries a transport's bytes amid the text that a JVM prints. A piece is a mark that
 * UTF-8 never uses, a length in two bytes, and that many bytes. All else is text.
 */
public final class MixedStream {
  private static final int MARK = 0xff;
  private static final int HEADER_BYTES = 3;

  /** Linux writes up to this much to a pipe at once, so no text lands within a piece. */
  private static final int PIPE_BUF = 4096;

  private MixedStream() {}

  /** Allocates nothing as it writes, so that the channel outlives a call that fills the heap. */
  public static OutputStream writer(OutputStream pipe) {
    return new OutputStream() {
      private final byte[] piece = new byte[PIPE_BUF];

      @Override
      public synchronized void write(int value) throws IOException {
        piece[HEADER_BYTES] = (byte) value;
        send(1);
      }

      @Override
      public synchronized void write(byte[] bytes, int offset, int count) throws IOException {
        for (int at = 0, length; at < count; at += length) {
          length = Math.min(count - at, PIPE_BUF - HEADER_BYTES);
          System.arraycopy(bytes, offset + at, piece, HEADER_BYTES, length);
          send(length);
        }
      }

      private void send(int length) throws IOException {
        piece[0] = (byte) MARK;
        piece[1] = (byte) (length >> 8);
        piece[2] = (byte) length;
        pipe.write(piece, 0, HEADER_BYTES + length);
      }
    };
  }

  /** Gives the pieces' bytes, and passes on the text. The pipe should be buffered. */
  public static InputStream reader(InputStream pipe, OutputStream text) {
    return new InputStream() {
      private int left;

      @Override
      public synchronized int read() throws IOException {
        if (!awaitPiece()) {
          return -1;
        }
        left--;
        return pipe.read();
      }

      @Override
      public synchronized int read(byte[] bytes, int offset, int count) throws IOException {
        if (count == 0) {
          return 0;
        }
        int got = awaitPiece() ? pipe.read(bytes, offset, Math.min(count, left)) : -1;
        left -= Math.max(0, got);
        return got;
      }

      private boolean awaitPiece() throws IOException {
        while (left <= 0) {
          int next = pipe.read();
          if (next < 0) {
            text.flush();
            return false;
          } else if (next == MARK) {
            left = pipe.read() << 8 | pipe.read();
          } else {
            text.write(next);
            if (next == '\n') {
              text.flush();
            }
          }
        }
        return true;
      }
    };
  }
}

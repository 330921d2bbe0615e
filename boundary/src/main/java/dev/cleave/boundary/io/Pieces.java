package dev.cleave.boundary.io;

import java.io.IOException;
import java.util.Arrays;
import java.util.Objects;

/**
 * A stream's data crosses in pieces, so that only the range in use is seen and no call is large.
 */
final class Pieces {
  /** The most that one call carries, in either direction. */
  static final int MOST = 1 << 16;

  /** Takes each piece across. */
  interface Sink {
    void push(byte[] piece) throws IOException;
  }

  private Pieces() {}

  static void send(byte[] buffer, int offset, int length, Sink sink) throws IOException {
    Objects.checkFromIndexSize(offset, length, buffer.length);
    for (int done = 0, count; done < length; done += count) {
      count = Math.min(length - done, MOST);
      sink.push(Arrays.copyOfRange(buffer, offset + done, offset + done + count));
    }
  }
}

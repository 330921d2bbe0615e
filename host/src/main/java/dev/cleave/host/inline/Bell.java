package dev.cleave.host.inline;

import java.io.InputStream;
import java.io.OutputStream;
import java.util.concurrent.Semaphore;

/** A doorbell within one JVM. */
public final class Bell extends OutputStream {
  private final Semaphore rings = new Semaphore(0);
  private volatile boolean closed;

  @Override
  public void write(int ignored) {
    rings.release();
  }

  @Override
  public void close() {
    closed = true;
    rings.release();
  }

  @SuppressWarnings("InputStreamSlowMultibyteRead")
  public InputStream listener() {
    return new InputStream() {
      @Override
      public int read() {
        rings.acquireUninterruptibly();
        if (closed) {
          rings.release();
        }
        return closed ? -1 : 0;
      }
    };
  }
}

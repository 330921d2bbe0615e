package dev.cleave.host.attach;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.Closeable;
import java.io.EOFException;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.concurrent.TimeUnit;

/**
 * The lines that a host and a service exchange over the service's socket.
 *
 * <pre>
 * host:    cleave-attach 1 BOUNDARY
 * service: open NAME  |  other BOUNDARY  |  refused REASON
 * host:    opened
 * service: attached MEASUREMENT  |  refused REASON
 * </pre>
 *
 * <p>The host's files lie in {@link #folderOf} the socket, and their names start with NAME.
 */
public final class Handshake implements Closeable {
  public static final String HELLO = "cleave-attach 1 ";
  public static final String OPEN = "open ";
  public static final String OTHER = "other ";
  public static final String REFUSED = "refused ";
  public static final String OPENED = "opened";
  public static final String ATTACHED = "attached ";

  private static final int MOST_BYTES = 1024;
  private static final long SECONDS = 30;

  private final SocketChannel channel;
  private final Selector selector;
  private final long deadline = System.nanoTime() + TimeUnit.SECONDS.toNanos(SECONDS);

  /** Takes over the channel. */
  public Handshake(SocketChannel channel) throws IOException {
    this.channel = channel;
    try {
      selector = Selector.open();
      channel.configureBlocking(false).register(selector, SelectionKey.OP_READ);
    } catch (IOException e) {
      channel.close();
      throw e;
    }
  }

  public static Path folderOf(Path socket) {
    return socket.resolveSibling(socket.getFileName() + ".hosts");
  }

  /** A socket's buffer takes all of a handshake, so this never waits. */
  public void say(String line) throws IOException {
    channel.write(UTF_8.encode(line.replace('\n', ' ') + "\n"));
  }

  public String hear() throws IOException {
    ByteBuffer line = ByteBuffer.allocate(MOST_BYTES);
    boolean interrupted = false;
    try {
      while (line.position() == 0 || line.get(line.position() - 1) != '\n') {
        long left = TimeUnit.NANOSECONDS.toMillis(deadline - System.nanoTime());
        if (left <= 0 || !line.hasRemaining()) {
          throw new IOException("no answer came in " + SECONDS + " s, or one that is too long");
        }
        selector.select(left);
        selector.selectedKeys().clear();
        interrupted |= Thread.interrupted();
        if (channel.read(line) < 0) {
          throw new EOFException("the other end hung up");
        }
      }
      return new String(line.array(), 0, line.position() - 1, UTF_8);
    } finally {
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  @Override
  public void close() throws IOException {
    try (channel) {
      selector.close();
    }
  }
}

package dev.cleave.benchmarks.peer;

import java.io.EOFException;
import java.io.IOException;
import java.net.StandardProtocolFamily;
import java.net.UnixDomainSocketAddress;
import java.nio.ByteBuffer;
import java.nio.channels.ServerSocketChannel;
import java.nio.channels.SocketChannel;
import org.openjdk.jmh.annotations.Scope;
import org.openjdk.jmh.annotations.Setup;
import org.openjdk.jmh.annotations.State;
import org.openjdk.jmh.annotations.TearDown;

/** The floor for a blocking call: 64 bytes there and back on a Unix socket. */
@State(Scope.Benchmark)
public class SocketPeer {
  private static final int MESSAGE_BYTES = 64;

  private final ByteBuffer message = ByteBuffer.allocateDirect(MESSAGE_BYTES);
  private Server server;
  private SocketChannel socket;

  @Setup
  public void start() throws IOException {
    server = Server.start(SocketPeer.class);
    socket = SocketChannel.open(UnixDomainSocketAddress.of(server.file()));
  }

  public void roundTrip() throws IOException {
    send(socket, message);
    if (!receive(socket, message)) {
      throw new EOFException("The server has gone.");
    }
  }

  @TearDown
  public void stop() throws IOException, InterruptedException {
    socket.close();
    server.stop();
  }

  public static void main(String[] args) throws IOException {
    try (var listener = ServerSocketChannel.open(StandardProtocolFamily.UNIX)) {
      listener.bind(UnixDomainSocketAddress.of(args[0]));
      Server.ready();
      ByteBuffer message = ByteBuffer.allocateDirect(MESSAGE_BYTES);
      try (SocketChannel socket = listener.accept()) {
        while (receive(socket, message)) {
          send(socket, message);
        }
      }
    }
  }

  private static void send(SocketChannel socket, ByteBuffer message) throws IOException {
    message.clear();
    while (message.hasRemaining()) {
      socket.write(message);
    }
  }

  private static boolean receive(SocketChannel socket, ByteBuffer message) throws IOException {
    message.clear();
    while (message.hasRemaining()) {
      if (socket.read(message) < 0) {
        return false;
      }
    }
    return true;
  }
}

package flows.leaks.socketchannel;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.SocketChannel;

/** The secret is framed in a buffer and sent over a granted channel. */
public final class Main {
  public static void main(String[] args) throws Exception {
    new Telemetry().send();
  }
}

@Trusted
final class Telemetry {
  @Secret private final int heartRate = Outside.number();

  void send() throws IOException {
    ByteBuffer frame = ByteBuffer.allocate(8);
    frame.putInt(1).putInt(heartRate).flip();
    try (SocketChannel channel = SocketChannel.open(Outside.server())) {
      channel.write(frame);
    }
  }
}

package flows.safe.socket;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.io.IOException;
import java.net.Socket;

/** A granted socket gets a public line. */
public final class Main {
  public static void main(String[] args) throws Exception {
    new Heartbeat().send("node-1");
  }
}

@Trusted
final class Heartbeat {
  @Secret private final String password = Outside.text();
  String login = "";

  void send(String node) throws IOException {
    login = node + ":" + password;
    try (Socket socket = new Socket()) {
      socket.connect(Outside.server());
      socket.getOutputStream().write(("PING " + node).getBytes(UTF_8));
    }
  }
}

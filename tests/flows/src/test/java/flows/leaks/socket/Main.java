package flows.leaks.socket;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.io.IOException;
import java.net.Socket;

/** The secret is sent over a granted socket. */
public final class Main {
  public static void main(String[] args) throws Exception {
    new Cache().authenticate();
  }
}

@Trusted
final class Cache {
  @Secret private final String password = Outside.text();

  void authenticate() throws IOException {
    try (Socket socket = new Socket()) {
      socket.connect(Outside.server());
      socket.getOutputStream().write(("AUTH " + password).getBytes(UTF_8));
    }
  }
}

package dev.cleave.e2e;

import static org.junit.jupiter.api.Assumptions.assumeTrue;

import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Path;

/** What the tests of containers and agents need of the machine and of the command. */
final class Tools {
  private Tools() {}

  /** Skips the calling test unless these programs are on the {@code PATH}. */
  static void assume(String... programs) {
    for (String program : programs) {
      assumeTrue(
          new Command("sh", "-c", "command -v \"$0\"", program).run().status() == 0,
          program + " is not installed; ./check --all installs it");
    }
  }

  /** One of Cleave's optional jars. */
  static Path jar(String name) {
    return Path.of(Command.cleave("classpath", name).run().succeeded().out().strip());
  }

  /** For a server that cannot pick a port and tell it. */
  static int freePort() {
    return Io.get(
        () -> {
          try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
          }
        });
  }
}

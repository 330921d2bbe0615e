package dev.cleave.e2e;

import static org.assertj.core.api.Assertions.assertThat;

import dev.cleave.attest.Policy;
import dev.cleave.boundary.inside.Door;
import dev.cleave.client.AttestedChannel;
import dev.cleave.host.attach.Handshake;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.net.UnixDomainSocketAddress;
import java.nio.channels.SocketChannel;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.Function;

/** A {@code cleave serve} that is ready. {@code said} has its lines by their labels. */
record Served(Command.Running running, Path state, Map<String, String> said)
    implements AutoCloseable {
  static Command command(Path dist, Path state) {
    return Command.cleave("serve", dist, "--state", state, "--listen", 0);
  }

  static Served start(Path dist, Path state) {
    return start(command(dist, state), state);
  }

  static Served start(Command command, Path state) {
    Command.Running running = command.start();
    Map<String, String> said = new HashMap<>();
    while (!said.containsKey("Ready")) {
      String[] line = running.readLine().split(": +", 2);
      said.put(line[0], line[1]);
    }
    return new Served(running, state, said);
  }

  String address() {
    return said.get("Listening");
  }

  Path socket() {
    return Path.of(said.get("Ready").replace("CLEAVE_SERVICE=", ""));
  }

  Command host(App app, Object... arguments) {
    return app.split(arguments).env("CLEAVE_SERVICE", socket().toString());
  }

  Policy policy() {
    return Vault.believing(state).measurement(said.get("Measurement")).build();
  }

  AttestedChannel channel(String key) {
    return Io.get(() -> AttestedChannel.open(address(), policy(), Vault.key(key)));
  }

  /** Makes one call on a channel of its own. */
  <T> T call(Function<Vault.Entries, T> call) {
    try (AttestedChannel channel = channel("client")) {
      return call.apply(channel.entries(Vault.Entries.class, Vault.CLASS));
    }
  }

  /** Attaches as a host, truncates or scrambles its region, and rings. */
  void corruptRegion(boolean truncate, Runnable meanwhile) throws IOException {
    try (Handshake service =
        new Handshake(SocketChannel.open(UnixDomainSocketAddress.of(socket())))) {
      service.say(Handshake.HELLO + said.get("Boundary"));
      Path folder = Handshake.folderOf(socket());
      String name = folder + "/" + service.hear().substring(Handshake.OPEN.length());
      try (var region = new RandomAccessFile(name + Door.REGION, "rw");
          var bell = new RandomAccessFile(name + Door.TO_ENCLAVE, "rw");
          var _ = new RandomAccessFile(name + Door.TO_HOST, "rw")) {
        service.say(Handshake.OPENED);
        assertThat(service.hear()).isEqualTo(Handshake.ATTACHED + said.get("Measurement"));
        assertThat(folder).isEmptyDirectory();
        byte[] noise = new byte[(int) region.length()];
        new Random(1).nextBytes(noise);
        if (truncate) {
          region.setLength(0);
        } else {
          region.write(noise);
        }
        bell.write(new byte[8]);
        meanwhile.run();
      }
    }
  }

  /** As systemd stops it. */
  @Override
  public void close() {
    running.process.toHandle().destroy();
    running.process.onExit().join();
  }
}

package dev.cleave.service;

import dev.cleave.boundary.codec.Schema;
import dev.cleave.boundary.remote.Address;
import dev.cleave.host.Relay;
import dev.cleave.internal.PacketReader;
import dev.cleave.internal.platform.Keyring;
import dev.cleave.service.secrets.Sources;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.Socket;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Brings secrets to a service's enclave, at each start and then from time to time. */
final class Keys {
  private static final int TIMEOUT_MILLIS = 30_000;

  private final Supervisor.Request request;
  private final Users users;
  private final AuditLog audit;
  private final int gate;

  /** The last that could be fetched, so that a restart needs no key manager. */
  private volatile @Nullable Keyring fetched;

  /** The values in that ring. Only the thread that fetches uses this. */
  private Map<String, Map<Integer, byte[]>> values = Map.of();

  private Map<String, Object> logged = Map.of();

  Keys(Supervisor.Request request, Schema schema, Users users, AuditLog audit) throws IOException {
    this.request = request;
    this.users = users;
    this.audit = audit;
    gate = Relay.gateOf(schema);
    if (request.broker().isPresent() && gate < 0) {
      throw new IOException(
          "This image takes secrets from no broker. List the broker's key as provisioners under"
              + " [remote] in cleave.toml, and build again.");
    }
    fetch();
  }

  /** At the start all must be there. Later, a source that fails holds back only its own secret. */
  private void fetch() throws IOException {
    if (request.secrets().isEmpty()) {
      return;
    }
    Keyring before = fetched;
    Keyring ring = new Keyring();
    Map<String, Map<Integer, byte[]>> now = new HashMap<>();
    for (Sources.Secret secret : request.secrets().get().list()) {
      String name = secret.name();
      try {
        now.put(name, secret.fetchInto(ring, users));
      } catch (IOException e) {
        if (before == null) {
          throw e;
        }
        warnStale(Map.of("secret", name), e);
        Map<Integer, byte[]> old = values.get(name);
        if (old != null) {
          ring.put(name, old, before.currentOf(name));
          now.put(name, old);
        }
      }
    }
    values.forEach((name, old) -> warnOfLosses(name, old, now.getOrDefault(name, Map.of())));
    values = now;
    fetched = ring;
  }

  private void warnOfLosses(String name, Map<Integer, byte[]> old, Map<Integer, byte[]> now) {
    old.forEach(
        (version, bytes) -> {
          if (!Arrays.equals(bytes, now.get(version))) {
            String how = now.containsKey(version) ? "replaced" : "removed";
            audit.write("secret-" + how, Map.of("secret", name, "version", version));
            System.err.println(
                "cleave: warning: version "
                    + version
                    + " of the secret "
                    + name
                    + " was "
                    + how
                    + " at its source. Data that needs it no longer opens.");
          }
        });
  }

  private void warnStale(Map<String, String> which, Exception cause) {
    audit.write("secrets-stale", which);
    System.err.println(
        "cleave: warning: the secrets were not all refreshed. " + cause.getMessage());
  }

  synchronized void deliver(Run run) throws IOException {
    Map<String, Object> held = new TreeMap<>();
    Keyring local = fetched;
    if (local != null) {
      run.supply(local);
      describe(local, held);
    }
    if (request.broker().isPresent()) {
      describe(askBroker(request.broker().get(), run), held);
    }
    if (!held.equals(logged)) {
      logged = held;
      audit.write("secrets", Map.of("secrets", held));
    }
  }

  private static void describe(Keyring ring, Map<String, Object> held) {
    for (String name : ring.names()) {
      held.put(
          name,
          new TreeMap<>(
              Map.of(
                  "current",
                  ring.currentOf(name),
                  "versions",
                  new TreeSet<>(ring.versionsOf(name)))));
    }
  }

  /** The secrets pass through here encrypted, and only their outline is returned. */
  private Keyring askBroker(String address, Run run) throws IOException {
    long before = run.brokered().number();
    InetSocketAddress broker = Address.parse(address);
    try (Socket socket = new Socket()) {
      socket.connect(broker, TIMEOUT_MILLIS);
      socket.setSoTimeout(TIMEOUT_MILLIS);
      Relay.carry(socket, run.endpoint, gate);
    } catch (IOException e) {
      // A broker that has delivered may hang up before the enclave's last word.
      if (run.brokered().number() == before) {
        throw new IOException(
            "The broker at "
                + address
                + " failed ("
                + e.getMessage()
                + "). Start cleave keys there, or see its output.",
            e);
      }
    }
    PacketReader after = run.brokered();
    if (after.number() == before) {
      throw new IOException("The broker at " + address + " released nothing. Its output says why.");
    }
    return Keyring.read(after.bytes());
  }

  /** If this fails, the enclave keeps what it has. */
  void refreshForever(Lives lives) {
    while (request.secrets().isPresent() || request.broker().isPresent()) {
      try {
        Thread.sleep(request.refresh());
        fetch();
        Optional<Run> run = lives.running();
        if (run.isPresent()) {
          deliver(run.get());
        }
      } catch (IOException | InterruptedException | RuntimeException e) {
        warnStale(Map.of(), e);
      }
    }
  }
}

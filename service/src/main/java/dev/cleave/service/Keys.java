package dev.cleave.service;

import dev.cleave.boundary.codec.Schema;
import dev.cleave.host.KeyBroker;
import dev.cleave.internal.platform.Keyring;
import dev.cleave.service.secrets.Sources;
import java.io.IOException;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/** Brings secrets to a service's enclave, at each start and then from time to time. */
final class Keys {
  private final Supervisor.Request request;
  private final Users users;
  private final AuditLog audit;
  private final @Nullable KeyBroker broker;

  /** The last that could be fetched, so that a restart needs no key manager. */
  private volatile @Nullable Keyring fetched;

  /** The values in that ring. Only the thread that fetches uses this. */
  private Map<String, Map<Integer, byte[]>> values = Map.of();

  private Map<String, Object> logged = Map.of();

  Keys(Supervisor.Request request, Schema schema, Users users, AuditLog audit) throws IOException {
    this.request = request;
    this.users = users;
    this.audit = audit;
    broker = request.broker().isPresent() ? new KeyBroker(request.broker().get(), schema) : null;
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
    if (broker != null) {
      describe(broker.supply(run.endpoint), held);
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

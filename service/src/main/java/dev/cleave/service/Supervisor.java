package dev.cleave.service;

import dev.cleave.boundary.codec.Schema;
import dev.cleave.host.ImageSignature;
import dev.cleave.host.Launch;
import dev.cleave.host.Relay;
import dev.cleave.host.process.ProcessBackend;
import dev.cleave.internal.platform.FileRoot;
import dev.cleave.internal.platform.Platforms;
import dev.cleave.internal.platform.Root;
import dev.cleave.internal.platform.StateFolder;
import dev.cleave.service.secrets.Sources;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Puts a service together: its image, keys, enclave and doors. */
public final class Supervisor {
  private static final String LOCK = "service.lock";

  /**
   * What the administrator asked for. The paths are absolute.
   *
   * @param users who may attach, by name or number. If empty, only the service's own user may.
   * @param expected the only measurement that will do
   * @param listen the address for attested channels
   * @param access if present, nothing else may be called. Its users may attach too.
   * @param root a root key that replicas share
   * @param broker the address of {@code cleave keys}
   * @param refresh how often secrets are fetched again
   * @param drain how long calls may go on once the service is told to stop
   * @param settings the files that these came from, which no host may change
   */
  public record Request(
      Path dist,
      Path state,
      Path socket,
      List<String> users,
      Optional<String> expected,
      Optional<String> listen,
      String tpm,
      Optional<List<Rule>> access,
      Path audit,
      Optional<Path> root,
      Optional<Sources> secrets,
      Optional<String> broker,
      Duration refresh,
      Optional<String> probes,
      Duration drain,
      List<Path> settings) {}

  /** What is running, once it is ready. */
  public record Ready(
      String measurement,
      String boundary,
      Optional<ImageSignature> signature,
      Optional<Path> platformKey,
      Optional<String> address,
      Optional<String> probes,
      boolean admitsOwnUser) {}

  private Supervisor() {}

  /**
   * Serves until this JVM is told to stop.
   *
   * @throws IOException if it cannot start, with the cause and the fix
   */
  public static void run(Request request, Consumer<Ready> onReady)
      throws IOException, InterruptedException {
    Stream<String> ruled =
        request.access().orElse(List.of()).stream().flatMap(rule -> rule.users().stream());
    Users users = Users.named(Stream.concat(request.users().stream(), ruled).toList());
    StateFolder state = StateFolder.open(request.state());
    users.requireOutOfReach(request.state());
    for (Path file : request.settings()) {
      users.requireOutOfReach(file);
    }
    try (FileChannel lock =
        FileChannel.open(
            state.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      if (lock.tryLock() == null) {
        throw new IOException(
            "Another service uses "
                + request.state()
                + ". Stop it, or give this one another --state.");
      }
      if (request.root().isPresent()) {
        users.requirePrivate(request.root().get());
        FileRoot.adopt(request.root().get(), state);
      }
      try (Doorway doorway = Doorway.prepare(request.socket(), users)) {
        serve(
            request,
            ImageCopy.take(request, state, users, doorway.folder()),
            doorway,
            users,
            onReady);
      }
    }
  }

  private static void serve(
      Request request, Launch launch, Doorway doorway, Users users, Consumer<Ready> onReady)
      throws IOException, InterruptedException {
    launch.requireFitForProduction();
    Optional<ImageSignature> signature = launch.readSignature();
    Schema schema = Schema.parse(Schema.readText(launch.image().toFile()));
    Optional<Relay> relay = relay(request, schema);
    Access access = new Access(request.access(), schema);
    if (request.secrets().isPresent() && !ProcessBackend.needsRoot(launch.listing())) {
      throw new IOException("This image never calls Enclave.secret. Leave out --secrets.");
    }
    AuditLog audit = AuditLog.open(request.audit(), users);
    Keys keys = new Keys(request, schema, users, audit);
    Lives lives = new Lives(launch, schema, audit, keys);
    Optional<String> probes = Optional.empty();
    if (request.probes().isPresent()) {
      probes =
          Optional.of(
              Probes.start(request.probes().get(), () -> doorway.isOpen() && lives.isReady()));
    }
    lives.start();
    Runtime.getRuntime().addShutdownHook(new Thread(() -> lives.stop(request.drain())));
    relay.ifPresent(bound -> bound.start(() -> lives.await().endpoint));
    String measurement = launch.listing().measurement();
    doorway.open(new Doorway.Inner(lives, access, audit, schema.boundary(), measurement));
    onReady.accept(
        new Ready(
            measurement,
            schema.boundary(),
            signature,
            platformKey(launch),
            relay.map(Relay::address),
            probes,
            users.includeOwn()));
    Thread.ofPlatform().daemon().name("cleave-keys").start(() -> keys.refreshForever(lives));
    lives.keep();
  }

  /** The file in which the keeper has published the key that signs evidence. */
  private static Optional<Path> platformKey(Launch launch) throws IOException {
    if (!ProcessBackend.needsRoot(launch.listing())) {
      return Optional.empty();
    }
    boolean tpm =
        Files.readAllLines(launch.image().resolve(ProcessBackend.KEEPER + ".options"))
            .contains("-D" + Platforms.TPM_PROPERTY + "=true");
    return Optional.of(launch.state().resolve(tpm ? Root.TPM_PUBLIC_KEY : Root.PUBLIC_KEY));
  }

  private static Optional<Relay> relay(Request request, Schema schema) throws IOException {
    if (request.listen().isEmpty()) {
      return Optional.empty();
    }
    Optional<Relay> relay = Relay.bind(request.listen().get(), schema);
    if (relay.isEmpty()) {
      throw new IOException(
          "This image has no attested channel to listen for. List clients or provisioners under"
              + " [remote] in cleave.toml and build again, or leave out --listen.");
    }
    return relay;
  }
}

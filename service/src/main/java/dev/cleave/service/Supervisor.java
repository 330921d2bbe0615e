package dev.cleave.service;

import static java.util.Objects.requireNonNull;

import dev.cleave.EnclaveException;
import dev.cleave.boundary.call.Endpoint;
import dev.cleave.boundary.channel.Transport;
import dev.cleave.boundary.codec.Schema;
import dev.cleave.host.Backend;
import dev.cleave.host.HostOwner;
import dev.cleave.host.ImageSignature;
import dev.cleave.host.Launch;
import dev.cleave.host.Relay;
import dev.cleave.host.metrics.Meters;
import dev.cleave.host.process.ProcessBackend;
import dev.cleave.internal.platform.Platforms;
import dev.cleave.internal.platform.Root;
import dev.cleave.internal.platform.StateFolder;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;

/** Starts a service's enclave, and keeps its doors open for as long as that runs. */
public final class Supervisor {
  private static final String LOCK = "service.lock";

  /**
   * What the administrator asked for. The paths are absolute.
   *
   * @param users who may attach, by name or number. If empty, only the service's own user may.
   * @param expected the only measurement that will do
   * @param listen the address for attested channels
   */
  public record Request(
      Path dist,
      Path state,
      Path socket,
      List<String> users,
      Optional<String> expected,
      Optional<String> listen,
      String tpm) {}

  /** What is running, once it is ready. */
  public record Ready(
      String measurement,
      Optional<ImageSignature> signature,
      Optional<Path> platformKey,
      Optional<String> address,
      boolean admitsOwnUser) {}

  private Supervisor() {}

  /**
   * Returns why the enclave ended.
   *
   * @throws IOException if it cannot start, with the cause and the fix
   */
  public static String run(Request request, Consumer<Ready> onReady) throws IOException {
    Users users = Users.named(request.users());
    StateFolder state = StateFolder.open(request.state());
    users.requireOutOfReach(request.state());
    try (FileChannel lock =
        FileChannel.open(
            state.resolve(LOCK), StandardOpenOption.CREATE, StandardOpenOption.WRITE)) {
      if (lock.tryLock() == null) {
        throw new IOException(
            "Another service uses "
                + request.state()
                + ". Stop it, or give this one another --state.");
      }
      try (Doorway doorway = Doorway.prepare(request.socket(), users)) {
        return serve(
            request,
            ImageCopy.take(request, state, users, doorway.folder()),
            doorway,
            users,
            onReady);
      }
    }
  }

  private static String serve(
      Request request, Launch launch, Doorway doorway, Users users, Consumer<Ready> onReady)
      throws IOException {
    Optional<ImageSignature> signature = launch.readSignature();
    Schema schema = Schema.parse(Schema.readText(launch.image().toFile()));
    Optional<Relay> relay = relay(request, schema);
    Watched running =
        new Watched(new ProcessBackend().start(launch, () -> {}), new CompletableFuture<>());
    Endpoint enclave;
    try {
      enclave =
          HostOwner.join(
                  running,
                  schema,
                  requireNonNull(Supervisor.class.getClassLoader()),
                  new Meters(schema))
              .endpoint();
    } catch (EnclaveException e) {
      throw new IOException(e.getMessage(), e);
    }
    String measurement = launch.listing().measurement();
    relay.ifPresent(bound -> bound.start(enclave));
    doorway.open(enclave, measurement);
    onReady.accept(
        new Ready(
            measurement,
            signature,
            platformKey(launch),
            relay.map(Relay::address),
            users.includeOwn()));
    return running.ending.join();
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

  private record Watched(Backend.Running enclave, CompletableFuture<String> ending)
      implements Backend.Running {
    @Override
    public Transport transport() {
      return enclave.transport();
    }

    @Override
    public void ready() {
      enclave.ready();
    }

    @Override
    public String stop(Throwable cause) {
      String why = enclave.stop(cause);
      ending.complete(why);
      return why;
    }
  }
}

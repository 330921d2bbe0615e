package dev.cleave.host;

import static java.util.Objects.requireNonNull;

import dev.cleave.EnclaveException;
import dev.cleave.EnclaveLostException;
import dev.cleave.boundary.Side;
import dev.cleave.boundary.call.Call;
import dev.cleave.boundary.call.Endpoint;
import dev.cleave.boundary.call.Service;
import dev.cleave.boundary.codec.Schema;
import dev.cleave.host.metrics.Meters;
import dev.cleave.internal.Connections;
import java.io.IOException;
import java.net.URI;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** What the proxies of one split program call. The build generates its only instance. */
public final class Connection {
  private final ClassLoader loader;
  private final Class<?> anchor;
  private final ReentrantLock starting = new ReentrantLock();
  private volatile @Nullable Endpoint endpoint;
  private @Nullable String whyNotStarted;

  /** Starts nothing yet. {@code anchor} is a class of {@code host.jar}. */
  public Connection(Class<?> anchor) {
    this.anchor = anchor;
    loader = requireNonNull(anchor.getClassLoader());
  }

  public Call begin(int entry) {
    Endpoint started = endpoint;
    return (started != null ? started : start()).begin(entry);
  }

  public void born(Object made) {
    Endpoint started = endpoint;
    if (started != null) {
      started.born(made);
    }
  }

  private Endpoint start() {
    boolean interrupted = Thread.interrupted();
    starting.lock();
    try {
      if (endpoint == null && whyNotStarted == null) {
        try {
          endpoint = connect();
        } catch (IOException | EnclaveLostException e) {
          whyNotStarted = e.getMessage();
        }
      }
      Endpoint started = endpoint;
      if (started == null) {
        throw new EnclaveException("The enclave did not start. " + whyNotStarted);
      }
      return started;
    } finally {
      starting.unlock();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private Endpoint connect() throws IOException {
    Path image = dist().resolve(Deployment.IMAGE_FOLDER);
    // Hashing is most of a start, so nothing comes before it.
    Verification verification = new Verification(image);
    Deployment deployment = Deployment.load(loader);
    Schema schema = Schema.load(loader);
    Meters meters = new Meters(schema);
    Backend.Running running =
        deployment.newBackend().start(image, verification.expecting(deployment.listing()));
    HostOwner owner = new HostOwner(running, meters);
    Endpoint connected = new Endpoint(Side.HOST, running.transport(), schema, loader, owner);
    owner.attach(connected);
    connected.start();
    Call hello = connected.begin(Service.HELLO);
    hello.invoke();
    hello.end();
    running.ready();
    Connections.add(connected::release);
    meters.publish(connected.types(), deployment.listing());
    if (schema.startsThreads()) {
      owner.keepAlive();
    }
    return connected;
  }

  private Path dist() throws IOException {
    try {
      URI jar = anchor.getProtectionDomain().getCodeSource().getLocation().toURI();
      return requireNonNull(Path.of(jar).getParent());
    } catch (URISyntaxException | RuntimeException e) {
      throw new IOException("host.jar must be loaded from a file, with enclave/ beside it.", e);
    }
  }
}

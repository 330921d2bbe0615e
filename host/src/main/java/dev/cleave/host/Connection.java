package dev.cleave.host;

import static java.util.Objects.requireNonNull;

import dev.cleave.EnclaveException;
import dev.cleave.EnclaveLostException;
import dev.cleave.boundary.call.Call;
import dev.cleave.boundary.call.Endpoint;
import dev.cleave.boundary.codec.Schema;
import dev.cleave.host.attach.Attachment;
import dev.cleave.host.metrics.Meters;
import dev.cleave.internal.Connections;
import dev.cleave.internal.Settings;
import java.io.IOException;
import java.net.URISyntaxException;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/** What the proxies of one split program call. The build generates its only instance. */
public final class Connection {
  /** In place of an image's path: its files are resources. */
  public static final String PACKED = "";

  /** The key in {@link #health} of {@code UP} or {@code DOWN}. */
  public static final String STATUS = "status";

  private final ClassLoader loader;
  private final String imagePath;
  private volatile @Nullable Listing listing;
  private final Class<?> anchor;
  private final ReentrantLock starting = new ReentrantLock();
  private volatile @Nullable Endpoint endpoint;
  private @Nullable String whyNotStarted;

  /**
   * Starts nothing yet.
   *
   * @param anchor a generated class, beside which lie the resources that describe the enclave
   * @param imagePath from the folder of that class's jar, or {@link #PACKED}
   */
  public Connection(Class<?> anchor, String imagePath) {
    this.anchor = anchor;
    this.imagePath = imagePath;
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

  /** Starts the enclave if need be, and asks it to answer. The caller may change the map. */
  public Map<String, Object> health() {
    Map<String, Object> health = new LinkedHashMap<>();
    try {
      HostOwner.greet(start());
      health.put(STATUS, "UP");
      health.put("measurement", requireNonNull(listing).measurement());
    } catch (EnclaveException e) {
      health.put(STATUS, "DOWN");
      health.put("error", String.valueOf(e.getMessage()));
    }
    return health;
  }

  private Endpoint start() {
    boolean interrupted = Thread.interrupted();
    starting.lock();
    try {
      List<Path> services = Settings.paths("service");
      // A service may have come up since the last try.
      if (endpoint == null && (whyNotStarted == null || !services.isEmpty())) {
        try {
          endpoint = connect(services);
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

  private Endpoint connect(List<Path> services) throws IOException {
    Verification verification = services.isEmpty() ? beginVerification() : null;
    Deployment deployment =
        verification == null ? Deployment.load(anchor) : verification.deployment;
    listing = deployment.listing();
    Schema schema = Schema.load(anchor);
    Meters meters = new Meters(schema);
    Backend.Running running =
        verification == null
            ? Attachment.toOneOf(services, deployment.listing().measurement())
            : deployment
                .newBackend()
                .start(
                    Launch.ofHost(verification.image, deployment.listing(), dist()), verification);
    HostOwner owner = HostOwner.join(running, schema, loader, meters);
    Endpoint connected = owner.endpoint();
    relayIfAsked(connected, schema);
    Connections.add(connected::release);
    meters.publish(connected.types(), deployment.listing());
    if (schema.startsThreads()) {
      owner.keepAlive();
    }
    return connected;
  }

  private Verification beginVerification() throws IOException {
    if (imagePath.equals(PACKED)) {
      return Verification.ofPacked(anchor);
    }
    Path dist = dist();
    if (dist == null) {
      throw new IOException(
          "host.jar must be loaded from a file, with enclave/ beside it. To load it from elsewhere,"
              + " build with --pack.");
    }
    return Verification.ofFolder(anchor, dist.resolve(imagePath).normalize());
  }

  private static void relayIfAsked(Endpoint enclave, Schema schema) throws IOException {
    String address = Settings.get("listen");
    try {
      Relay relay = address.isEmpty() ? null : Relay.bind(address, schema).orElse(null);
      if (relay != null) {
        relay.start(enclave);
        System.err.println("cleave: relaying attested channels on " + relay.address());
      }
    } catch (IOException e) {
      enclave.close(e);
      throw e;
    }
  }

  /** The folder of the host's jar, if that is a file. */
  private @Nullable Path dist() {
    try {
      return Path.of(anchor.getProtectionDomain().getCodeSource().getLocation().toURI())
          .getParent();
    } catch (URISyntaxException | RuntimeException elsewhere) {
      return null;
    }
  }
}

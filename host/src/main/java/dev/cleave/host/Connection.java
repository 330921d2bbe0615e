package dev.cleave.host;

import static java.util.Objects.requireNonNull;

import dev.cleave.DeadlineExceededException;
import dev.cleave.EnclaveException;
import dev.cleave.EnclaveLostException;
import dev.cleave.boundary.call.Call;
import dev.cleave.boundary.call.Endpoint;
import dev.cleave.boundary.codec.Schema;
import dev.cleave.host.attach.Attachment;
import dev.cleave.host.metrics.Meters;
import dev.cleave.internal.Connections;
import dev.cleave.internal.Deadlines;
import dev.cleave.internal.Settings;
import dev.cleave.internal.platform.FileRoot;
import dev.cleave.internal.platform.StateFolder;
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
  private final Class<?> anchor;
  private final ReentrantLock starting = new ReentrantLock();

  /** Set once the first start has succeeded. */
  private volatile @Nullable Restarts restarts;

  private volatile String measurement = "";
  private @Nullable String whyNotStarted;
  private long deadlineNanos = Deadlines.NONE;
  private @Nullable Schema schema;
  private @Nullable Meters meters;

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
    if (Deadlines.nanosLeft() <= 0) {
      throw new DeadlineExceededException(
          "The deadline had passed, so the call was not made.", false);
    }
    Endpoint connected = current();
    return (connected != null ? connected : await()).begin(entry);
  }

  private @Nullable Endpoint current() {
    Restarts started = restarts;
    return started == null ? null : started.endpoint;
  }

  private Endpoint await() {
    return start().await(Deadlines.current() != null ? Deadlines.nanosLeft() : deadlineNanos);
  }

  public void born(Object made) {
    Endpoint connected = current();
    if (connected != null) {
      connected.born(made);
    }
  }

  private void release(Object proxy) {
    Endpoint connected = current();
    if (connected != null) {
      connected.release(proxy);
    }
  }

  /**
   * Starts the enclave if need be, and asks it to answer. It does not wait for a restart. The
   * caller may change the map.
   */
  public Map<String, Object> health() {
    Map<String, Object> health = new LinkedHashMap<>();
    try {
      Restarts started = start();
      HostOwner.greet(started.await(0));
      health.put(STATUS, "UP");
      health.put("measurement", measurement);
      health.put("restarts", started.count());
    } catch (EnclaveException e) {
      health.put(STATUS, "DOWN");
      health.put("error", String.valueOf(e.getMessage()));
    }
    return health;
  }

  private Restarts start() {
    boolean interrupted = Thread.interrupted();
    starting.lock();
    try {
      boolean service = !Settings.paths("service").isEmpty();
      // A service or a broker may have come up since the last try.
      if (restarts == null
          && (whyNotStarted == null || service || !Settings.get("keys").isEmpty())) {
        try {
          restarts = startFirst(service);
        } catch (IOException | EnclaveLostException e) {
          whyNotStarted = e.getMessage();
        }
      }
      Restarts started = restarts;
      if (started == null) {
        throw new EnclaveException("The enclave did not start. " + whyNotStarted, null, false);
      }
      return started;
    } finally {
      starting.unlock();
      if (interrupted) {
        Thread.currentThread().interrupt();
      }
    }
  }

  private Restarts startFirst(boolean service) throws IOException {
    deadlineNanos = Settings.nanos("deadline", Deadlines.NONE);
    Restarts first = new Restarts(this::connect, Settings.flag("restart", true), service);
    first.connect();
    try {
      relayIfAsked(requireNonNull(schema));
    } catch (IOException e) {
      first.await(0).close(e);
      throw e;
    }
    Connections.add(this::release);
    requireNonNull(meters).publish(() -> first.endpoint, first::count, measurement);
    return first;
  }

  private HostOwner connect(HostOwner.Listener listener) throws IOException {
    List<Path> services = Settings.paths("service");
    Verification verification = services.isEmpty() ? beginVerification() : null;
    if (schema == null || meters == null) {
      schema = Schema.load(anchor);
      meters = new Meters(schema);
    }
    // A service has a broker of its own, and takes no secrets by way of a host.
    String keys = verification == null ? "" : Settings.get("keys");
    KeyBroker broker = keys.isEmpty() ? null : new KeyBroker(keys, schema);
    Backend.Running running;
    if (verification == null) {
      Attachment attachment = Attachment.toOneOf(services, schema.boundary());
      measurement = attachment.measurement();
      running = attachment;
    } else {
      Listing listing = verification.deployment.listing();
      Launch launch = Launch.ofHost(verification.image, listing, dist());
      launch.requireFitForProduction();
      for (Path root : Settings.paths("platform-root")) {
        FileRoot.adopt(root, StateFolder.open(launch.state()));
      }
      measurement = listing.measurement();
      running = verification.deployment.newBackend().start(launch, verification);
    }
    HostOwner owner = HostOwner.join(running, schema, loader, meters, deadlineNanos, listener);
    try {
      if (broker != null) {
        broker.supply(owner.endpoint());
      }
    } catch (IOException e) {
      owner.endpoint().close(e);
      throw e;
    }
    if (schema.startsThreads()) {
      owner.keepAlive();
    }
    return owner;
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

  private void relayIfAsked(Schema known) throws IOException {
    String address = Settings.get("listen");
    Relay relay = address.isEmpty() ? null : Relay.bind(address, known).orElse(null);
    if (relay != null) {
      relay.start(this::await);
      System.err.println("cleave: relaying attested channels on " + relay.address());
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

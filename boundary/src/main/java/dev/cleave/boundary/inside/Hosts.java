package dev.cleave.boundary.inside;

import dev.cleave.EnclaveException;
import dev.cleave.boundary.Message;
import dev.cleave.boundary.Refusal;
import dev.cleave.boundary.call.Call;
import dev.cleave.boundary.call.Endpoint;
import dev.cleave.boundary.call.Service;
import dev.cleave.boundary.call.Visit;
import dev.cleave.boundary.codec.Schema;
import dev.cleave.internal.platform.Keyring;
import dev.cleave.internal.platform.Supplies;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CopyOnWriteArrayList;
import org.jspecify.annotations.Nullable;

/** The hosts that are attached to an enclave that runs as a service. Each has its own endpoint. */
final class Hosts {
  static final String STOPPING = "the service is stopping";

  final List<Endpoint> attached = new CopyOnWriteArrayList<>();
  final Schema schema;
  final ClassLoader loader;
  final Traces traces;
  volatile boolean draining;
  private final Door door;

  /** Also those that have left since the last report. */
  private final List<Guest> unreported = new CopyOnWriteArrayList<>();

  /** They outlive a host, so that attaching again refills nothing. */
  private final Map<String, Rate> rates = new HashMap<>();

  Hosts(Door door, Schema schema, ClassLoader loader) {
    this.door = door;
    this.schema = schema;
    this.loader = loader;
    traces = new Traces(door);
  }

  /** Returns false unless it is one of the services of {@code cleave serve}. */
  boolean serve(Service service, Call call) {
    try {
      switch (service) {
        case ATTACH -> attach(call.in());
        case REPORT -> report(call.out());
        case DRAIN -> call.out().writeBoolean(drain());
        case SUPPLY -> Supplies.fromService(Keyring.read(call.in().readBytes()));
        default -> {
          return false;
        }
      }
      return true;
    } catch (IOException e) {
      throw new Refusal(String.valueOf(e.getMessage()));
    }
  }

  /**
   * Reads the name of its files, its number, whether workers may spin, and for each entry the name
   * of a rate, its interval and its burst. An empty name forbids the entry.
   */
  private synchronized void attach(Message in) throws IOException {
    String name = in.readString();
    long number = in.readLong();
    boolean spin = in.readBoolean();
    @Nullable Rate[] byEntry = new Rate[schema.entries().size()];
    for (int entry = 0; entry < byEntry.length; entry++) {
      String rule = in.readString();
      Rate fresh = new Rate(in.readLong(), in.readLong());
      if (!rule.isEmpty()) {
        rates.putIfAbsent(rule, fresh);
        byEntry[entry] = rates.get(rule);
      }
    }
    Guest guest = new Guest(this, number, door.open(name), byEntry);
    if (!spin) {
      guest.endpoint.stopSpinning();
    }
    unreported.add(guest);
    attached.add(guest.endpoint);
    guest.endpoint.start();
  }

  @SuppressWarnings("ModifyCollectionInEnhancedForLoop") // The list copies on write.
  private void report(Message out) {
    for (Guest guest : unreported) {
      if (guest.report(out)) {
        unreported.remove(guest);
      }
    }
  }

  private boolean drain() {
    draining = true;
    boolean busy = Inside.starter().runsCalls();
    for (Guest guest : unreported) {
      busy |= guest.endpoint.runsCalls();
    }
    return busy;
  }

  /** A guess among several could hand one host's data to another. */
  Endpoint callee(Endpoint service) {
    Endpoint caller = Visit.current();
    if (caller != null && !caller.equals(service)) {
      return caller;
    }
    Object[] all = attached.toArray();
    if (all.length != 1) {
      throw new EnclaveException(
          "This thread runs no host's call and "
              + all.length
              + " hosts are attached, so it cannot tell which to call. Call an object that a host"
              + " has passed in.",
          null,
          false);
    }
    return (Endpoint) all[0];
  }
}

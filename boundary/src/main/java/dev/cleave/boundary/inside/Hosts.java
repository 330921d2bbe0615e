package dev.cleave.boundary.inside;

import dev.cleave.EnclaveException;
import dev.cleave.boundary.Refusal;
import dev.cleave.boundary.Side;
import dev.cleave.boundary.call.Call;
import dev.cleave.boundary.call.Endpoint;
import dev.cleave.boundary.call.Owner;
import dev.cleave.boundary.call.Service;
import dev.cleave.boundary.call.Visit;
import dev.cleave.boundary.codec.Schema;
import java.io.IOException;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** The hosts that are attached to an enclave that runs as a service. Each has its own endpoint. */
final class Hosts {
  final List<Endpoint> attached = new CopyOnWriteArrayList<>();
  private final Door door;
  private final Schema schema;
  private final ClassLoader loader;

  Hosts(Door door, Schema schema, ClassLoader loader) {
    this.door = door;
    this.schema = schema;
    this.loader = loader;
  }

  void attach(String name) {
    try {
      new Guest(door.open(name)).enter();
    } catch (IOException e) {
      throw new Refusal(String.valueOf(e.getMessage()));
    }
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
              + " has passed in.");
    }
    return (Endpoint) all[0];
  }

  private final class Guest implements Owner {
    private final Door.Way way;
    private final Endpoint endpoint;

    Guest(Door.Way way) {
      this.way = way;
      endpoint = new Endpoint(Side.ENCLAVE, way.transport(), schema, loader, this);
    }

    void enter() {
      attached.add(endpoint);
      endpoint.start();
    }

    /** Shutdown hooks belong to the service, and so does the door. */
    @Override
    public void serve(Service service, Call call) throws InterruptedException {
      call.accept();
      if (service == Service.AWAIT_THREADS) {
        call.out().writeBoolean(Threads.joinAll(endpoint.threads()));
      } else if (service != Service.HELLO) {
        throw new Refusal("the enclave does not serve " + service + " to an attached host");
      }
    }

    @Override
    public String onLoss(Throwable cause) {
      endpoint.abandon();
      attached.remove(endpoint);
      way.close(Inside.describe(cause));
      return "The host has left.";
    }
  }
}

package dev.cleave.boundary.inside;

import java.util.concurrent.atomic.AtomicLong;
import dev.cleave.boundary.call.Call;
import dev.cleave.boundary.call.Endpoint;
import dev.cleave.boundary.Message;
import org.jspecify.annotations.Nullable;
import dev.cleave.boundary.call.Owner;
import dev.cleave.boundary.Refusal;
import dev.cleave.boundary.call.Service;
import dev.cleave.boundary.Side;

/** One host of a service: what it may call, and what it has called. */
final class Guest implements Owner {
  private static final int OUTCOMES = Outcome.values().length;

  final Endpoint endpoint;
  private final Hosts hosts;
  private final long number;
  private final Door.Way way;

  /** By entry. A forbidden one has none. */
  private final @Nullable Rate[] rates;

  /** By entry and then outcome, since the last report. */
  private final AtomicLong[] counts;

  private volatile boolean left;

  Guest(Hosts hosts, long number, Door.Way way, @Nullable Rate[] rates) {
    this.hosts = hosts;
    this.number = number;
    this.way = way;
    this.rates = rates;
    counts = new AtomicLong[rates.length * OUTCOMES];
    for (int i = 0; i < counts.length; i++) {
      counts[i] = new AtomicLong();
    }
    endpoint = new Endpoint(Side.ENCLAVE, way.transport(), hosts.schema, hosts.loader, this);
  }

  private void count(int entry, Outcome outcome) {
    counts[entry * OUTCOMES + outcome.ordinal()].incrementAndGet();
  }

  @Override
  public @Nullable String objection(int entry, boolean nested) {
    Rate rate = rates[entry];
    if (rate == null) {
      count(entry, Outcome.FORBIDDEN);
      return "the service's --access file does not let this user call it";
    }
    if (hosts.draining && !nested) {
      count(entry, Outcome.DRAINED);
      return Hosts.STOPPING;
    }
    if (!rate.take()) {
      count(entry, Outcome.LIMITED);
      return "this user is over the rate in the service's --access file";
    }
    count(entry, Outcome.ADMITTED);
    return null;
  }

  @Override
  public void failed(int entry, Throwable failure) {
    if (entry >= rates.length) {
      return;
    }
    count(entry, failure instanceof Refusal ? Outcome.MALFORMED : Outcome.THREW);
    if (!(failure instanceof Refusal)) {
      hosts.traces.log(hosts.schema.entries().get(entry).name(), failure);
    }
  }

  /**
   * Writes its number, triples of an entry, an outcome and a count, -1, and whether this is its last
   * report, which it also returns.
   */
  boolean report(Message out) {
    boolean last = left && !endpoint.runsCalls();
    out.writeLong(number);
    for (int i = 0; i < counts.length; i++) {
      long count = counts[i].get();
      if (count > 0) {
        counts[i].addAndGet(-count);
        out.writeInt(i / OUTCOMES);
        out.writeInt(i % OUTCOMES);
        out.writeLong(count);
      }
    }
    out.writeInt(-1);
    out.writeBoolean(last);
    return last;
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
    hosts.attached.remove(endpoint);
    left = true;
    way.close(Inside.describe(cause));
    return "The host has left.";
  }
}

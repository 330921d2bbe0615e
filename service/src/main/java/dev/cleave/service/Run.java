package dev.cleave.service;

import static java.util.Objects.requireNonNull;

import dev.cleave.EnclaveException;
import dev.cleave.boundary.Message;
import dev.cleave.boundary.call.Call;
import dev.cleave.boundary.call.Endpoint;
import dev.cleave.boundary.call.Service;
import dev.cleave.boundary.codec.Schema;
import dev.cleave.boundary.inside.Outcome;
import dev.cleave.host.CpuQuota;
import dev.cleave.host.HostOwner;
import dev.cleave.host.Launch;
import dev.cleave.host.metrics.Meters;
import dev.cleave.host.process.ProcessBackend;
import dev.cleave.internal.Deadlines;
import dev.cleave.internal.platform.Keyring;
import java.io.IOException;
import java.nio.file.attribute.UserPrincipal;
import java.util.LinkedHashMap;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Consumer;
import java.util.function.Function;

/** One life of a service's enclave, and what the service asks of it. */
final class Run {
  private static final AtomicLong HOSTS = new AtomicLong();
  private static final long POLL_MILLIS = 50;

  /** Completes with why it ended. */
  final CompletableFuture<String> ending = new CompletableFuture<>();

  final Endpoint endpoint;
  private final HostOwner owner;
  private final Schema schema;
  private final AuditLog audit;
  private final Map<Long, String> usersOfHosts = new ConcurrentHashMap<>();

  /** Returns once the enclave has answered. */
  Run(Launch launch, Schema schema, AuditLog audit) throws IOException {
    this.schema = schema;
    this.audit = audit;
    try {
      owner =
          HostOwner.join(
              new ProcessBackend().start(launch, () -> {}),
              schema,
              requireNonNull(Run.class.getClassLoader()),
              new Meters(schema),
              Deadlines.NONE,
              (_, why) -> ending.complete(why));
    } catch (EnclaveException e) {
      throw new IOException(e.getMessage(), e);
    }
    endpoint = owner.endpoint();
  }

  private <T> T ask(Service service, Consumer<Message> request, Function<Message, T> reply) {
    Call call = endpoint.begin(service);
    request.accept(call.out());
    call.invoke();
    T answer = reply.apply(call.in());
    call.end();
    return answer;
  }

  /** No host can call before it is on record. */
  void attach(String files, UserPrincipal user, Access access) {
    long host = HOSTS.incrementAndGet();
    usersOfHosts.put(host, user.getName());
    audit.write("attached", Map.of("host", host, "user", user.getName()));
    try {
      ask(
          Service.ATTACH,
          out -> {
            out.writeString(files);
            out.writeLong(host);
            out.writeBoolean(!CpuQuota.applies());
            access.write(user, out);
          },
          Message::remaining);
    } catch (EnclaveException e) {
      leave(host);
      throw e;
    }
  }

  private void leave(long host) {
    audit.write("left", Map.of("host", host, "user", String.valueOf(usersOfHosts.remove(host))));
  }

  void supply(Keyring secrets) {
    ask(Service.SUPPLY, out -> out.writeArray(secrets.toBytes()), Message::remaining);
  }

  /** Moves the enclave's counts into the audit log. */
  synchronized void collect() {
    ask(Service.REPORT, _ -> {}, this::record);
  }

  @SuppressWarnings("EnumOrdinal") // The enclave numbers them so.
  private boolean record(Message in) {
    while (in.remaining() > 0) {
      long host = in.readLong();
      Map<String, Map<String, Long>> calls = new TreeMap<>();
      for (int entry = in.readInt(); entry >= 0; entry = in.readInt()) {
        calls
            .computeIfAbsent(schema.entries().get(entry).name(), _ -> new LinkedHashMap<>())
            .merge(
                Outcome.values()[in.readInt()].name().toLowerCase(Locale.ROOT),
                in.readLong(),
                Long::sum);
      }
      if (!calls.isEmpty()) {
        audit.write(
            "calls",
            Map.of("host", host, "user", String.valueOf(usersOfHosts.get(host)), "calls", calls));
      }
      if (in.readBoolean()) {
        leave(host);
      }
    }
    return true;
  }

  /** Returns when the calls in progress and the shutdown hooks have ended. */
  void drain() throws InterruptedException {
    for (boolean busy = true; busy; ) {
      busy = ask(Service.DRAIN, _ -> {}, Message::readBoolean);
      // Also after the last call, whose reply is still on its way.
      Thread.sleep(POLL_MILLIS);
    }
    collect();
    owner.runHooks();
  }
}

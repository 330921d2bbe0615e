package dev.cleave.micrometer;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.lang.management.ManagementFactory;
import java.util.ArrayList;
import java.util.List;
import javax.management.MBeanServer;

/**
 * Meters for each enclave of this JVM, also for those that start later.
 *
 * <pre>{@code
 * new CleaveMetrics().bindTo(registry);
 * }</pre>
 */
public final class CleaveMetrics implements MeterBinder, AutoCloseable {
  private final MBeanServer server;
  private final List<Binding> bindings = new ArrayList<>();

  public CleaveMetrics() {
    this(ManagementFactory.getPlatformMBeanServer());
  }

  CleaveMetrics(MBeanServer server) {
    this.server = server;
  }

  @Override
  public synchronized void bindTo(MeterRegistry registry) {
    bindings.add(Binding.open(server, registry));
  }

  /** Removes the meters, and stops watching for enclaves. */
  @Override
  public synchronized void close() {
    bindings.forEach(Binding::close);
    bindings.clear();
  }
}

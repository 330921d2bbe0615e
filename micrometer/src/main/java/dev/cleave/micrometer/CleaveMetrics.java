package dev.cleave.micrometer;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.binder.MeterBinder;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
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
  private final List<Binding> bindings = new CopyOnWriteArrayList<>();

  public CleaveMetrics() {
    this(ManagementFactory.getPlatformMBeanServer());
  }

  CleaveMetrics(MBeanServer server) {
    this.server = server;
  }

  @Override
  public void bindTo(MeterRegistry registry) {
    bindings.add(Binding.open(server, registry));
  }

  /** Removes the meters, and stops watching for enclaves. */
  @Override
  public void close() {
    for (Binding binding : bindings) {
      if (bindings.remove(binding)) {
        binding.close();
      }
    }
  }
}

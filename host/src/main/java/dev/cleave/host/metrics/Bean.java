package dev.cleave.host.metrics;

import java.util.function.IntSupplier;

import dev.cleave.boundary.call.Endpoint;
import org.jspecify.annotations.Nullable;

import dev.cleave.boundary.codec.TypeTable;
import dev.cleave.host.Listing;
import java.lang.management.ManagementFactory;
import java.util.List;
import java.util.function.Supplier;
import javax.management.JMException;
import javax.management.ObjectName;
import javax.management.StandardMBean;

/** The JMX bean. */
final class Bean implements BoundaryMXBean {
  /** Starting JMX takes a tenth of a second, which a short program should not pay. */
  private static final long DELAY_MILLIS = 1000;

  private final Supplier<List<EntryStatistics>> entries;
  private final Supplier<@Nullable Endpoint> current;
  private final IntSupplier restarts;

  Bean(Supplier<List<EntryStatistics>> entries, Supplier<@Nullable Endpoint> current, IntSupplier restarts) {
    this.entries = entries;
    this.current = current;
    this.restarts = restarts;
  }

  void register(String measurement) {
    try {
      Thread.sleep(DELAY_MILLIS);
      ManagementFactory.getPlatformMBeanServer()
          .registerMBean(
              new StandardMBean(this, BoundaryMXBean.class, true),
              new ObjectName("dev.cleave:type=Boundary,name=" + measurement));
    } catch (JMException | InterruptedException e) {
      System.err.println("cleave: warning: the JMX bean is not registered: " + e);
    }
  }

  @Override
  public List<EntryStatistics> getEntries() {
    return entries.get();
  }

  @Override
  public int getEnclaveObjects() {
    return entries.get().stream().mapToInt(EntryStatistics::getLiveHandles).sum();
  }

  @Override
  public int getHostObjects() {
    Endpoint endpoint = current.get();
    return endpoint == null ? 0 : endpoint.types().exports().size();
  }

  @Override
  public boolean isUp() {
    Endpoint endpoint = current.get();
    return endpoint != null && !endpoint.isClosed();
  }

  @Override
  public int getRestarts() {
    return restarts.getAsInt();
  }
}

package dev.cleave.host.metrics;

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
  private final TypeTable types;

  private Bean(Supplier<List<EntryStatistics>> entries, TypeTable types) {
    this.entries = entries;
    this.types = types;
  }

  static void register(Supplier<List<EntryStatistics>> entries, TypeTable types, Listing image) {
    try {
      Thread.sleep(DELAY_MILLIS);
      ManagementFactory.getPlatformMBeanServer()
          .registerMBean(
              new StandardMBean(new Bean(entries, types), BoundaryMXBean.class, true),
              new ObjectName("dev.cleave:type=Boundary,name=" + image.measurement()));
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
    return types.exports().size();
  }
}

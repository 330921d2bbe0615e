package dev.cleave.micrometer.internal;

import static java.util.Objects.requireNonNull;

import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MalformedObjectNameException;
import javax.management.ObjectName;
import javax.management.openmbean.CompositeData;

/**
 * The bean of one enclave. It is read as open types, since a packed jar moves the bean's classes to
 * a package of its own.
 */
public final class Boundary {
  public static final ObjectName NAMES = pattern("dev.cleave:type=Boundary,name=*,*");

  /** The bean gives all entries at once, and one scrape asks for each of them several times. */
  private static final long FRESH_NANOS = 100_000_000;

  /** An entry, or a call out. */
  public record Entry(String name, String direction) {}

  /** What an {@link Entry} has cost since the start. */
  public record Cost(double calls, double bytes, double meanNanos, double handles) {
    private static final Cost NONE = new Cost(0, 0, 0, 0);

    private Cost plus(Cost other) {
      double all = calls + other.calls;
      return new Cost(
          all,
          bytes + other.bytes,
          (calls * meanNanos + other.calls * other.meanNanos) / Math.max(1, all),
          handles + other.handles);
    }
  }

  private final MBeanServer server;
  private final ObjectName name;
  private Map<Entry, Cost> costs = Map.of();
  private long staleAt = System.nanoTime();

  public Boundary(MBeanServer server, ObjectName name) {
    this.server = server;
    this.name = name;
  }

  public String measurement() {
    return requireNonNull(name.getKeyProperty("name"));
  }

  /** An attribute, with 1 for true and 0 for false, or NaN if the bean lacks it. */
  public double number(String attribute) {
    try {
      Object value = server.getAttribute(name, attribute);
      if (value instanceof Boolean flag) {
        return flag ? 1 : 0;
      }
      return ((Number) value).doubleValue();
    } catch (JMException absent) {
      return Double.NaN;
    }
  }

  public Set<Entry> entries() {
    return costs().keySet();
  }

  public Cost costOf(Entry entry) {
    return costs().getOrDefault(entry, Cost.NONE);
  }

  private synchronized Map<Entry, Cost> costs() {
    if (System.nanoTime() - staleAt >= 0) {
      try {
        costs = parse((CompositeData[]) server.getAttribute(name, "Entries"));
      } catch (JMException gone) {
        // Its meters are about to be removed, and keep their last values until then.
      }
      staleAt = System.nanoTime() + FRESH_NANOS;
    }
    return costs;
  }

  /** Rows of one name count as one, since a registry would drop all but the first. */
  private static Map<Entry, Cost> parse(CompositeData[] rows) {
    Map<Entry, Cost> costs = new HashMap<>();
    for (CompositeData row : rows) {
      costs.merge(
          new Entry((String) row.get("name"), (String) row.get("direction")),
          new Cost(
              item(row, "calls"),
              item(row, "bytes"),
              item(row, "meanNanos"),
              item(row, "liveHandles")),
          Cost::plus);
    }
    return costs;
  }

  private static double item(CompositeData row, String key) {
    return ((Number) row.get(key)).doubleValue();
  }

  private static ObjectName pattern(String text) {
    try {
      return new ObjectName(text);
    } catch (MalformedObjectNameException e) {
      throw new IllegalArgumentException(text, e);
    }
  }
}

package dev.cleave.micrometer;

import static java.util.concurrent.TimeUnit.MICROSECONDS;
import static org.assertj.core.api.Assertions.assertThat;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import javax.management.JMException;
import javax.management.MBeanServer;
import javax.management.MBeanServerFactory;
import javax.management.ObjectName;
import javax.management.StandardMBean;
import org.junit.jupiter.api.Test;

/** Beans that come and go. The end-to-end tests read a real enclave's, through Spring Boot. */
public class CleaveMetricsTest {
  public record Row(
      String name, String direction, long calls, long meanNanos, long bytes, int liveHandles) {}

  /** A runtime that does not restart its enclave. */
  public interface Older {
    List<Row> getEntries();

    default int getEnclaveObjects() {
      return 3;
    }

    default int getHostObjects() {
      return 4;
    }
  }

  public interface Newer extends Older {
    default boolean isUp() {
      return false;
    }

    default int getRestarts() {
      return 2;
    }
  }

  private final MBeanServer server = MBeanServerFactory.newMBeanServer();
  private final MeterRegistry registry = new SimpleMeterRegistry();
  private final CleaveMetrics metrics = new CleaveMetrics(server);

  private <T> ObjectName register(String measurement, Class<T> type, T bean) throws JMException {
    ObjectName name = new ObjectName("dev.cleave:type=Boundary,name=" + measurement);
    server.registerMBean(new StandardMBean(bean, type, true), name);
    return name;
  }

  private static List<Row> calls(long calls) {
    return List.of(new Row("Safe#open()", "in", calls, 2000, 64, 5));
  }

  private double callsOf(String measurement) {
    return registry.get("cleave.calls").tag("measurement", measurement).functionCounter().count();
  }

  @Test
  void eachAttributeHasItsMeter() throws JMException {
    register("a", Newer.class, () -> calls(7));
    metrics.bindTo(registry);
    System.gc();
    assertThat(registry.get("cleave.up").gauge().value()).isZero();
    assertThat(registry.get("cleave.restarts").functionCounter().count()).isEqualTo(2);
    assertThat(registry.get("cleave.objects").tag("side", "enclave").gauge().value()).isEqualTo(3);
    assertThat(registry.get("cleave.objects").tag("side", "host").gauge().value()).isEqualTo(4);
    assertThat(registry.get("cleave.traffic").functionCounter().count()).isEqualTo(64);
    assertThat(registry.get("cleave.latency.mean").timeGauge().value(MICROSECONDS)).isEqualTo(2);
    assertThat(
            registry
                .get("cleave.handles")
                .tags("entry", "Safe#open()", "direction", "in")
                .gauge()
                .value())
        .isEqualTo(5);
  }

  @Test
  void metersFollowEnclavesThatComeAndGo() throws JMException {
    ObjectName first = register("a", Newer.class, () -> calls(1));
    metrics.bindTo(registry);
    register("b", Older.class, () -> calls(2));
    assertThat(List.of(callsOf("a"), callsOf("b"))).containsExactly(1.0, 2.0);
    assertThat(registry.find("cleave.up").tag("measurement", "b").meters()).isEmpty();

    server.unregisterMBean(first);
    assertThat(registry.getMeters())
        .isNotEmpty()
        .allMatch(meter -> "b".equals(meter.getId().getTag("measurement")));
    metrics.close();
    register("c", Newer.class, () -> calls(3));
    assertThat(registry.getMeters()).isEmpty();
  }

  @Test
  void rowsOfOneNameAreAddedUp() throws JMException {
    register("a", Newer.class, () -> List.of(calls(1).get(0), calls(2).get(0)));
    metrics.bindTo(registry);
    assertThat(callsOf("a")).isEqualTo(3);
  }
}

package dev.cleave.micrometer;

import dev.cleave.micrometer.internal.Boundary;
import io.micrometer.core.instrument.FunctionCounter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Tags;
import io.micrometer.core.instrument.TimeGauge;
import io.micrometer.core.instrument.binder.BaseUnits;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.TimeUnit;

/** The meters of one enclave. They hold their source weakly, so this keeps it alive. */
final class BoundaryMeters {
  private final Boundary boundary;
  private final MeterRegistry registry;
  private final Tags tags;
  private final List<Meter> meters = new ArrayList<>();

  BoundaryMeters(Boundary boundary, MeterRegistry registry) {
    this.boundary = boundary;
    this.registry = registry;
    tags = Tags.of("measurement", boundary.measurement());
    addState();
    addObjects("enclave", "EnclaveObjects");
    addObjects("host", "HostObjects");
    boundary.entries().forEach(this::addEntry);
  }

  /** A split library has its own runtime, which may be too old for these attributes. */
  private void addState() {
    if (!Double.isNaN(boundary.number("Up"))) {
      meters.add(
          Gauge.builder("cleave.up", boundary, bean -> bean.number("Up"))
              .description("1 while the host has its enclave, and else 0")
              .tags(tags)
              .register(registry));
    }
    if (!Double.isNaN(boundary.number("Restarts"))) {
      meters.add(
          FunctionCounter.builder("cleave.restarts", boundary, bean -> bean.number("Restarts"))
              .description("How often a lost enclave was replaced")
              .tags(tags)
              .register(registry));
    }
  }

  private void addObjects(String side, String attribute) {
    meters.add(
        Gauge.builder("cleave.objects", boundary, bean -> bean.number(attribute))
            .description("The objects of one side that the other holds")
            .tags(tags.and("side", side))
            .register(registry));
  }

  private void addEntry(Boundary.Entry entry) {
    Tags own = tags.and("entry", entry.name(), "direction", entry.direction());
    meters.add(
        FunctionCounter.builder("cleave.calls", boundary, bean -> bean.costOf(entry).calls())
            .description("Calls across the wall")
            .tags(own)
            .register(registry));
    meters.add(
        FunctionCounter.builder("cleave.traffic", boundary, bean -> bean.costOf(entry).bytes())
            .description("The size of calls and replies together")
            .baseUnit(BaseUnits.BYTES)
            .tags(own)
            .register(registry));
    // No timer: the mean is of a sample, so a total made from it could fall.
    meters.add(
        TimeGauge.builder(
                "cleave.latency.mean",
                boundary,
                TimeUnit.NANOSECONDS,
                bean -> bean.costOf(entry).meanNanos())
            .description("The mean time of a call since the start")
            .tags(own)
            .register(registry));
    meters.add(
        Gauge.builder("cleave.handles", boundary, bean -> bean.costOf(entry).handles())
            .description("The host's proxies that came by this entry and are not yet released")
            .tags(own)
            .register(registry));
  }

  void remove() {
    meters.forEach(registry::remove);
  }
}

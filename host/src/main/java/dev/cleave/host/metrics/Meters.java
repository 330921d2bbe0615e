package dev.cleave.host.metrics;

import java.util.function.IntSupplier;

import dev.cleave.boundary.call.Endpoint;
import org.jspecify.annotations.Nullable;

import dev.cleave.boundary.codec.Schema;
import dev.cleave.boundary.codec.TypeTable;
import dev.cleave.host.Listing;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.LongAdder;
import java.util.function.Supplier;

/** The counters of one connection. Safe for any number of threads. */
public final class Meters {
  /** Reading the clock twice would double the cost of the shortest calls. */
  private static final int SAMPLE_ONE_IN = 64;

  private static final class Meter {
    final LongAdder calls = new LongAdder();
    final LongAdder bytes = new LongAdder();
    final LongAdder timedCalls = new LongAdder();
    final LongAdder timedNanos = new LongAdder();

    /** Only picks the sample, so lost updates do no harm. */
    long ticks;
  }

  private final Schema schema;
  private final Meter[] meters;

  public Meters(Schema schema) {
    this.schema = schema;
    meters = new Meter[schema.entries().size()];
    Arrays.setAll(meters, entry -> new Meter());
  }

  public long begun(int entry) {
    long tick = meters[entry].ticks++;
    return tick < SAMPLE_ONE_IN || tick % SAMPLE_ONE_IN == 0 || Profile.WANTED
        ? System.nanoTime()
        : 0;
  }

  public void ended(int entry, long begun, long bytes) {
    Meter meter = meters[entry];
    meter.calls.increment();
    meter.bytes.add(bytes);
    if (begun != 0) {
      meter.timedCalls.increment();
      meter.timedNanos.add(System.nanoTime() - begun);
    }
  }

  private List<EntryStatistics> read(@Nullable Endpoint endpoint) {
    int[] handles =
        endpoint == null ? new int[meters.length] : endpoint.types().imports().countByEntry(meters.length);
    List<EntryStatistics> all = new ArrayList<>();
    for (int i = 0; i < meters.length; i++) {
      Meter meter = meters[i];
      long mean = meter.timedNanos.sum() / Math.max(1, meter.timedCalls.sum());
      all.add(
          new EntryStatistics(
              schema.entries().get(i), meter.calls.sum(), mean, meter.bytes.sum(), handles[i]));
    }
    return all;
  }

  /** Shows the counters to whichever of JMX and JFR this runtime has. */
  public void publish(Supplier<@Nullable Endpoint> current, IntSupplier restarts, String measurement) {
    Supplier<List<EntryStatistics>> entries = () -> read(current.get());
    if (Profile.WANTED) {
      Runtime.getRuntime()
          .addShutdownHook(new Thread(() -> System.err.print(Profile.format(entries.get()))));
    }
    Thread publisher =
        new Thread(
            () -> {
              if (ModuleLayer.boot().findModule("jdk.jfr").isPresent()) {
                EntryEvents.register(entries);
              }
              if (ModuleLayer.boot().findModule("java.management").isPresent()) {
                new Bean(entries, current, restarts).register(measurement);
              }
            },
            "cleave-metrics");
    publisher.setDaemon(true);
    publisher.start();
  }
}

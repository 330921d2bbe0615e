package dev.cleave.host.metrics;

import java.util.List;
import java.util.function.Supplier;
import jdk.jfr.FlightRecorder;
import jdk.jfr.FlightRecorderListener;

/**
 * Emits {@link EntryEvent}s. Loading that class starts JFR's machinery, so it waits until something
 * else has.
 */
final class EntryEvents implements FlightRecorderListener {
  private final Supplier<List<EntryStatistics>> entries;

  private EntryEvents(Supplier<List<EntryStatistics>> entries) {
    this.entries = entries;
  }

  static void register(Supplier<List<EntryStatistics>> entries) {
    FlightRecorder.addListener(new EntryEvents(entries));
  }

  @Override
  public void recorderInitialized(FlightRecorder recorder) {
    FlightRecorder.addPeriodicEvent(
        EntryEvent.class, () -> entries.get().forEach(EntryEvent::emit));
  }
}

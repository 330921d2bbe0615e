package dev.cleave.host.metrics;

import java.util.List;
import java.util.function.Supplier;
import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Event;
import jdk.jfr.FlightRecorder;
import jdk.jfr.FlightRecorderListener;
import jdk.jfr.Label;
import jdk.jfr.Name;
import jdk.jfr.Period;
import jdk.jfr.StackTrace;
import jdk.jfr.Timespan;

/** {@link EntryStatistics} as a periodic JFR event. */
@Name("dev.cleave.Entry")
@Label("Enclave Entry")
@Category("Cleave")
@Period("1 s")
@StackTrace(false)
final class EntryEvent extends Event {
  String entry = "";
  String direction = "";
  long calls;
  @Timespan long meanLatency;
  @DataAmount long bytes;
  int liveHandles;

  /** Loads JFR's machinery only once something else has. */
  static void register(Supplier<List<EntryStatistics>> entries) {
    FlightRecorder.addListener(
        new FlightRecorderListener() {
          @Override
          public void recorderInitialized(FlightRecorder recorder) {
            FlightRecorder.addPeriodicEvent(
                EntryEvent.class, () -> entries.get().forEach(EntryEvent::emit));
          }
        });
  }

  private static void emit(EntryStatistics statistics) {
    EntryEvent event = new EntryEvent();
    event.entry = statistics.getName();
    event.direction = statistics.getDirection();
    event.calls = statistics.getCalls();
    event.meanLatency = statistics.getMeanNanos();
    event.bytes = statistics.getBytes();
    event.liveHandles = statistics.getLiveHandles();
    event.commit();
  }
}

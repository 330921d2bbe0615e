package dev.cleave.host.metrics;

import jdk.jfr.Category;
import jdk.jfr.DataAmount;
import jdk.jfr.Event;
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

  static void emit(EntryStatistics statistics) {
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

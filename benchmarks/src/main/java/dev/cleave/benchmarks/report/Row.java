package dev.cleave.benchmarks.report;

import java.util.Locale;

/** One line of the table. Times are in nanoseconds. */
record Row(String name, String cleave, String peer, String ratio, String target, boolean met) {
  static final String HEADER =
      "| Case | Cleave | Peer | Ratio | Target | Met |\n|---|---|---|---|---|---|";

  static Row faster(String name, double cleave, String peerName, double peer, int times) {
    return new Row(
        name,
        time(cleave),
        peerName + ": " + time(peer),
        String.format(Locale.ROOT, "%.2f× as fast", peer / cleave),
        "at least " + times + "×",
        peer / cleave >= times);
  }

  static Row within(String name, double cleave, String peerName, double peer, double times) {
    return new Row(
        name,
        time(cleave),
        peerName + ": " + time(peer),
        String.format(Locale.ROOT, "%.2f× the time", cleave / peer),
        "at most " + times + "×",
        cleave / peer <= times);
  }

  static Row under(String name, double value, String unit, int limit) {
    return new Row(
        name,
        String.format(Locale.ROOT, "%.2f%s", value, unit),
        "",
        "",
        "under " + limit + unit,
        value < limit);
  }

  private static String time(double nanos) {
    return nanos < 1000
        ? String.format(Locale.ROOT, "%.0f ns", nanos)
        : String.format(Locale.ROOT, "%,.1f µs", nanos / 1000);
  }

  String markdown() {
    return "| "
        + String.join(" | ", name, cleave, peer, ratio, target, met ? "yes" : "**no**")
        + " |";
  }
}

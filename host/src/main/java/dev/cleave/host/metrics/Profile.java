package dev.cleave.host.metrics;

import static java.util.stream.Collectors.joining;

import java.util.Comparator;
import java.util.List;
import java.util.Locale;

/** The table that {@code cleave run --profile} prints when the program ends. */
public final class Profile {
  public static final String PROPERTY = "cleave.profile";
  static final boolean WANTED = Boolean.getBoolean(PROPERTY);

  private static final int ROWS = 15;

  private static final String HEADING =
      """
      cleave: the busiest entries
             calls    total ms     mean us         bytes  handles  entry
      """;

  private Profile() {}

  static String format(List<EntryStatistics> entries) {
    return entries.stream()
        .filter(entry -> entry.getCalls() > 0)
        .sorted(Comparator.comparingLong(EntryStatistics::getCalls).reversed())
        .limit(ROWS)
        .map(Profile::row)
        .collect(joining("", HEADING, ""));
  }

  private static String row(EntryStatistics entry) {
    return String.format(
        Locale.ROOT,
        "%,12d %,11.1f %,11.1f %,13d %,8d  %s%s\n",
        entry.getCalls(),
        entry.getCalls() * (entry.getMeanNanos() / 1e6),
        entry.getMeanNanos() / 1e3,
        entry.getBytes(),
        entry.getLiveHandles(),
        entry.getName(),
        entry.getDirection().equals("out") ? " (call out)" : "");
  }
}

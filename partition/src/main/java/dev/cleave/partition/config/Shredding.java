package dev.cleave.partition.config;

import java.util.Locale;
import java.util.stream.Stream;

/** How much of the program an image leaves out. */
public enum Shredding {
  /** What the analysis shows cannot run. */
  SOUND,
  /** Also what no trace ran. */
  TRACED,
  NONE;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  public static Shredding parse(String word) {
    return Stream.of(values())
        .filter(mode -> mode.toString().equals(word))
        .findFirst()
        .orElseThrow(() -> new IllegalArgumentException("the modes are sound, traced and none"));
  }
}

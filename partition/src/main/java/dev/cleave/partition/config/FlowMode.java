package dev.cleave.partition.config;

import java.util.Locale;
import java.util.stream.Stream;

/** How secrets are followed. */
public enum FlowMode {
  /** At build time, through what is computed from them. */
  EXPLICIT,
  /** Also through branches on them. */
  IMPLICIT,
  /** What the build cannot rule out is checked as the enclave runs. */
  RUNTIME,
  OFF;

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }

  public static FlowMode parse(String word) {
    return Stream.of(values())
        .filter(mode -> mode.toString().equals(word))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException("the modes are explicit, implicit, runtime and off"));
  }
}

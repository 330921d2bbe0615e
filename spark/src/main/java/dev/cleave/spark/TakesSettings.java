package dev.cleave.spark;

import java.util.Map;

/** A function that is given what {@code cleave job --set} says, before its first call. */
public interface TakesSettings {
  void configure(Map<String, String> settings);
}

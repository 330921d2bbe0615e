package dev.cleave.partition.script.side;

import java.util.Map;
import java.util.TreeMap;

/**
 * Where secrets were seen, by a trace or by the static pass. Each map gives the first line.
 *
 * @param touches the units that have a secret which no caller gave them
 * @param receives the units that are given one
 * @param holds the variables that hold one
 */
public record Sightings(
    Map<Integer, Integer> touches, Map<Integer, Integer> receives, Map<Integer, Integer> holds) {
  public static Sightings none() {
    return new Sightings(new TreeMap<>(), new TreeMap<>(), new TreeMap<>());
  }
}

package dev.cleave.partition.plan;

import dev.cleave.boundary.Side;
import dev.cleave.partition.classify.Classification;
import dev.cleave.partition.crossing.Crossing;
import dev.cleave.partition.crossing.Forms;
import dev.cleave.partition.reach.Reach;
import dev.cleave.partition.read.JavaClass;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * The boundary, and what each side reaches given that boundary.
 *
 * @param entries sorted by name; an entry's index is its number on the wire
 * @param withheld proxy members that something may call and that are no entries, with why
 * @param kept the classes of the {@code keep} setting
 */
public record Plan(
    Classification classification,
    Optional<JavaClass> main,
    List<ProxyShape> proxies,
    List<EntryPoint> entries,
    Map<String, String> withheld,
    List<JavaClass> kept,
    Forms forms,
    Crossing inward,
    Crossing outward,
    Reach host,
    Reach enclave) {

  /** What crosses toward a side. */
  public Crossing toward(Side side) {
    return side == Side.ENCLAVE ? inward : outward;
  }
}

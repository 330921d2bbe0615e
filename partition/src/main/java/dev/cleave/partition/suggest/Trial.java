package dev.cleave.partition.suggest;

import static java.util.stream.Collectors.toSet;

import dev.cleave.partition.diagnostic.Diagnostic;
import dev.cleave.partition.leak.Findings.Leak;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/**
 * What a build would make of a split.
 *
 * @param boundary empty if there are faults, and then so are the exposures and escapes
 */
record Trial(
    Split split,
    List<Fault> faults,
    Set<Diagnostic> warnings,
    List<Exposure> exposures,
    List<Escape> escapes,
    Optional<Outline> boundary) {

  /** The marked data itself outweighs any number of things that are computed from it. */
  private static final Comparator<Trial> LEAKS =
      Comparator.<Trial>comparingLong(trial -> trial.escapes.stream().filter(Escape::whole).count())
          .thenComparingInt(trial -> trial.escapes.size());

  /** An error of the build, and sets of classes of which one may mend it by being trusted. */
  record Fault(Diagnostic error, List<Set<String>> remedies) {}

  /**
   * Host code that has marked data.
   *
   * @param handedOut whether it gets the data from the enclave, so that this is a leak too
   * @param remedy the class to trust, if one can be
   */
  record Exposure(
      String place, String className, String what, boolean handedOut, Optional<String> remedy) {}

  /**
   * A leak, and sets of classes of which one may keep it inside by being trusted.
   *
   * @param whole whether the marked data itself leaves, and not something computed from it
   */
  record Escape(Leak leak, boolean whole, List<Set<String>> remedies) {
    /** The same in each trial that has this leak. */
    String key() {
      return leak.exit() + " at " + leak.path().getLast().place();
    }
  }

  static Trial failed(Split split, List<Fault> faults) {
    return new Trial(split, faults, Set.of(), List.of(), List.of(), Optional.empty());
  }

  boolean builds() {
    return faults.isEmpty();
  }

  Outline outline() {
    return boundary.orElseThrow();
  }

  /** The exposures that no leak accounts for. */
  List<Exposure> stranded() {
    return exposures.stream().filter(exposure -> !exposure.handedOut()).toList();
  }

  /** Whether it builds, and the host has no more marked data and no more leaks than in another. */
  boolean isAsSafeAs(Trial other) {
    return builds()
        && places(other.stranded()).containsAll(places(stranded()))
        && exposures.size() - stranded().size() <= other.exposures.size() - other.stranded().size()
        && LEAKS.compare(this, other) <= 0;
  }

  boolean leaksLessThan(Trial other) {
    return LEAKS.compare(this, other) < 0;
  }

  private static Set<String> places(List<Exposure> exposures) {
    return exposures.stream().map(Exposure::place).collect(toSet());
  }

  /** Those of its leaks that another does not have. */
  List<Escape> escapesBeyond(Trial other) {
    Set<String> known = other.escapes.stream().map(Escape::key).collect(toSet());
    return escapes.stream().filter(escape -> !known.contains(escape.key())).toList();
  }

  /** A new warning may mean that the program would behave differently. */
  boolean warnsBeyond(Trial other) {
    return !other.warnings.containsAll(warnings);
  }
}

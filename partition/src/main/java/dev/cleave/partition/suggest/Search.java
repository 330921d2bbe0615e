package dev.cleave.partition.suggest;

import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;

/** Grows a set of trusted classes until it keeps what can be kept, and then shrinks it. */
final class Search {
  private final Trials trials;

  /** For each class, why it was first tried. */
  private final Map<String, String> reasons = new HashMap<>();

  Search(Trials trials) {
    this.trials = trials;
  }

  /** Starts from the code that has marked data in the unsplit program. */
  Trial from(List<Trial.Exposure> unsplit) {
    Trial best = settle(covering(Split.AS_GIVEN, unsplit));
    if (!best.builds()) {
      // Those that only fetch the data from its holder may be what cannot move.
      best =
          settle(covering(Split.AS_GIVEN, unsplit.stream().filter(e -> !e.handedOut()).toList()));
    }
    return best.builds() ? shrink(untilStable(best, this::withFewerLeaks)) : best;
  }

  String reasonFor(String name) {
    return reasons.getOrDefault(name, "");
  }

  private static Trial untilStable(Trial start, Function<Trial, Optional<Trial>> step) {
    Trial best = start;
    for (Optional<Trial> next = step.apply(best); next.isPresent(); next = step.apply(best)) {
      best = next.get();
    }
    return best;
  }

  /** Trusts whatever else the build's checks and the marked data then ask for. */
  Trial settle(Split split) {
    return untilStable(mend(split), this::withFewerExposures);
  }

  private Optional<Trial> withFewerExposures(Trial trial) {
    return Stream.concat(Stream.of(trial.exposures()), trial.exposures().stream().map(List::of))
        .map(exposures -> covering(trial.split(), exposures))
        .filter(split -> !split.equals(trial.split()))
        .map(this::mend)
        .filter(Trial::builds)
        .findFirst();
  }

  private Split covering(Split split, List<Trial.Exposure> exposures) {
    Set<String> names = new TreeSet<>();
    for (Trial.Exposure exposure : exposures) {
      exposure
          .remedy()
          .ifPresent(
              name -> {
                names.add(name);
                reasons.putIfAbsent(
                    name,
                    exposure.className().startsWith(name)
                        ? exposure.what()
                        : "has a marked field, and " + exposure.className() + " makes it");
              });
    }
    return split.trusting(names);
  }

  /** Stops at the first error that trusting more does not mend. */
  private Trial mend(Split split) {
    return untilStable(trials.of(split), this::withoutFirstFault);
  }

  private Optional<Trial> withoutFirstFault(Trial trial) {
    if (trial.builds()) {
      return Optional.empty();
    }
    Trial.Fault fault = trial.faults().getFirst();
    for (Set<String> remedy : fault.remedies()) {
      Trial next = trials.of(trial.split().trusting(remedy));
      if (next.faults().stream().noneMatch(other -> other.error().equals(fault.error()))) {
        explain(remedy, "or else " + fault.error().cause());
        return Optional.of(next);
      }
    }
    return Optional.empty();
  }

  private Optional<Trial> withFewerLeaks(Trial trial) {
    for (Trial.Escape escape : trial.escapes()) {
      for (Set<String> remedy : escape.remedies()) {
        // The secret may go on from its receivers, so those of each new leak come in too.
        Trial next =
            untilStable(
                pull(trial, escape, remedy),
                grown ->
                    grown.escapesBeyond(trial).stream()
                        .flatMap(
                            onward ->
                                onward.remedies().stream()
                                    .filter(more -> !grown.split().added().containsAll(more))
                                    .map(more -> pull(grown, onward, more)))
                        .filter(Trial::builds)
                        .findFirst());
        if (next.isAsSafeAs(trial) && next.leaksLessThan(trial)) {
          return Optional.of(next);
        }
      }
    }
    return Optional.empty();
  }

  private Trial pull(Trial trial, Trial.Escape escape, Set<String> remedy) {
    explain(remedy, "or else a secret reaches " + escape.leak().exit());
    return settle(trial.split().trusting(remedy));
  }

  private void explain(Set<String> names, String why) {
    names.forEach(name -> reasons.putIfAbsent(name, why));
  }

  private Trial shrink(Trial start) {
    Trial best = start;
    for (int before = -1; before != best.split().added().size(); ) {
      before = best.split().added().size();
      for (String name : best.split().added()) {
        Trial smaller = trials.of(best.split().without(name));
        if (smaller.isAsSafeAs(best) && !smaller.warnsBeyond(best)) {
          best = smaller;
        }
      }
    }
    return best;
  }
}

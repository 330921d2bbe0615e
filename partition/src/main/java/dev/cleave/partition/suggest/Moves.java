package dev.cleave.partition.suggest;

import dev.cleave.partition.hint.Trace;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Looks for classes whose move would remove a chatty boundary. */
final class Moves {
  /** A move must save this many crossings, and a tenth of all. */
  private static final int FEWEST_SAVED = 100;

  private static final int BUSIEST_TRIED = 4;

  private static final Comparator<Outline> SMALLEST =
      Comparator.comparingLong(Outline::methods)
          .thenComparingInt(outline -> outline.trusted().size());

  private record Outcome(Trial trial, long crossings) {}

  private final Trials trials;
  private final Search search;
  private final Movable movable;
  private final Trace trace;

  Moves(Trials trials, Search search, Movable movable, Trace trace) {
    this.trials = trials;
    this.search = search;
    this.movable = movable;
    this.trace = trace;
  }

  List<Move> from(Trial proposal) {
    List<Move> moves = new ArrayList<>();
    Outcome now = outcome(proposal);
    for (Optional<Outcome> next = best(now); next.isPresent(); next = best(now)) {
      List<String> before = now.trial().outline().trusted();
      List<String> after = next.get().trial().outline().trusted();
      boolean inward = !before.containsAll(after);
      moves.add(
          new Move(
              (inward ? after : before)
                  .stream().filter(name -> !(inward ? before : after).contains(name)).toList(),
              inward,
              now.crossings(),
              next.get().crossings(),
              next.get().trial().outline().methods() - now.trial().outline().methods()));
      now = next.get();
    }
    return moves;
  }

  private Outcome outcome(Trial trial) {
    return new Outcome(trial, Crossings.of(trace, trial.outline()).total());
  }

  /** Of those that save nearly the most, the one with the smallest enclave. */
  private Optional<Outcome> best(Outcome now) {
    Trial current = now.trial();
    long worthwhile = Math.max(FEWEST_SAVED, now.crossings() / 10);
    List<Outcome> better =
        candidates(current, worthwhile).stream()
            .filter(trial -> isHarmless(trial, current))
            .map(this::outcome)
            .filter(outcome -> now.crossings() - outcome.crossings() >= worthwhile)
            .toList();
    long fewest = better.stream().mapToLong(Outcome::crossings).min().orElse(0);
    return better.stream()
        .filter(outcome -> outcome.crossings() - fewest < worthwhile)
        .min(Comparator.comparing(outcome -> outcome.trial().outline(), SMALLEST));
  }

  private static boolean isHarmless(Trial trial, Trial current) {
    return trial.isAsSafeAs(current)
        && trial.escapesBeyond(current).isEmpty()
        && !trial.warnsBeyond(current);
  }

  private List<Trial> candidates(Trial current, long worthwhile) {
    Map<List<String>, Long> byClasses = new LinkedHashMap<>();
    Crossings.of(trace, current.outline())
        .chains()
        .forEach(
            (chain, count) ->
                byClasses.merge(
                    chain.reversed().stream().map(method -> method.split("#", 2)[0]).toList(),
                    count,
                    Long::sum));
    return byClasses.entrySet().stream()
        .filter(chain -> chain.getValue() * BUSIEST_TRIED >= worthwhile)
        .sorted(Map.Entry.<List<String>, Long>comparingByValue().reversed())
        .limit(BUSIEST_TRIED)
        .flatMap(chain -> along(chain.getKey(), current).stream())
        .toList();
  }

  /** The loop may be several callers up, so each is tried alone, and with those below it. */
  private List<Trial> along(List<String> calleeFirst, Trial current) {
    List<Trial> tried = new ArrayList<>();
    List<String> trusted = current.outline().trusted();
    Split split = current.split();
    for (String name : calleeFirst) {
      Optional<String> unit = movable.classFor(name);
      if (unit.isEmpty()) {
        continue;
      }
      if (!trusted.contains(unit.get())) {
        split = split.trusting(List.of(unit.get()));
        tried.add(search.settle(current.split().trusting(List.of(unit.get()))));
        tried.add(search.settle(split));
      } else if (trusted.size() > 1) {
        tried.add(trials.of(current.split().without(unit.get())));
      }
    }
    return tried;
  }
}

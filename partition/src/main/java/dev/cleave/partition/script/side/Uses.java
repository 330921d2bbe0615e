package dev.cleave.partition.script.side;

import dev.cleave.partition.script.side.Outline.Kind;
import dev.cleave.partition.script.side.Outline.Unit;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Which units define, change and name each variable. Imports and exports use none. */
final class Uses {
  private final Outline outline;
  private final List<List<Integer>> definers;
  private final List<Map<Integer, Integer>> named = new ArrayList<>();
  private final Map<Integer, Set<Integer>> writers = new HashMap<>();
  private final Map<Integer, Set<Integer>> namers = new HashMap<>();

  Uses(Outline outline, StaticPass pass) {
    this.outline = outline;
    definers = outline.definers();
    for (int id = 0; id < outline.units().size(); id++) {
      Unit unit = outline.units().get(id);
      Map<Integer, Integer> lines = new TreeMap<>();
      if (unit.kind() != Kind.LINK) {
        unit.writes().forEach(write -> lines.putIfAbsent(write.get(0), write.get(1)));
        pass.changedBy(id).forEach(lines::putIfAbsent);
        index(id, lines.keySet(), writers);
        unit.reads().forEach(read -> lines.merge(read.get(0), read.get(1), Math::min));
        Stream.of(unit.defines(), unit.needs(), unit.bases())
            .flatMap(List::stream)
            .forEach(variable -> lines.putIfAbsent(variable, unit.line()));
      }
      index(id, lines.keySet(), namers);
      named.add(lines);
    }
  }

  private static void index(int unit, Set<Integer> variables, Map<Integer, Set<Integer>> into) {
    variables.forEach(variable -> into.computeIfAbsent(variable, _ -> new TreeSet<>()).add(unit));
  }

  /** Each variable with its first line. */
  Map<Integer, Integer> namedBy(int unit) {
    return named.get(unit);
  }

  Set<Integer> namersOf(int variable) {
    return namers.getOrDefault(variable, Set.of());
  }

  List<Integer> definers(int variable) {
    return definers.get(variable);
  }

  /** Its definers and then its writers. */
  List<Integer> settersOf(int variable) {
    return Stream.concat(
            definers(variable).stream(), writers.getOrDefault(variable, Set.of()).stream())
        .distinct()
        .toList();
  }

  boolean isWritten(int variable) {
    return writers.containsKey(variable) || definers(variable).size() > 1;
  }

  boolean isImported(int variable) {
    return isOnlyDefinedBy(variable, unit -> unit.kind() == Kind.LINK);
  }

  boolean isDefinition(int variable) {
    return isOnlyDefinedBy(variable, Unit::isDefinition);
  }

  private boolean isOnlyDefinedBy(int variable, Predicate<Unit> test) {
    return !definers(variable).isEmpty()
        && definers(variable).stream().map(outline.units()::get).allMatch(test);
  }
}

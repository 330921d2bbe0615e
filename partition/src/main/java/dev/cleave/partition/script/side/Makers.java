package dev.cleave.partition.script.side;

import dev.cleave.partition.script.side.Outline.Call;
import dev.cleave.partition.script.side.Outline.Flow;
import dev.cleave.partition.script.side.Outline.Kind;
import dev.cleave.partition.script.side.Outline.Unit;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** Finds the literals that become secrets from afar, as in {@code secret(decode(KEY))}. */
final class Makers {
  /** A shorter number is more likely a size than a key. */
  private static final int LEAST_DIGITS = 4;

  private Makers() {}

  /**
   * The functions and declarations that hold such a literal, each with the unit that marks what it
   * gives.
   */
  static Map<Integer, Integer> of(Outline outline, Callees callees) {
    Map<Integer, Integer> makers = new TreeMap<>();
    for (int marker = 0; marker < outline.units().size(); marker++) {
      Deque<Integer> todo = new ArrayDeque<>(sources(outline.units().get(marker)));
      Set<Integer> visited = new HashSet<>();
      for (Integer variable; (variable = todo.poll()) != null; ) {
        for (int id : visited.add(variable) ? candidates(variable, callees) : List.<Integer>of()) {
          Unit unit = outline.units().get(id);
          if (unit.kind() == Kind.STATEMENT && computesFromData(unit, callees)) {
            continue;
          }
          if (hasTellingLiteral(outline, unit)) {
            makers.putIfAbsent(id, marker);
          }
          unit.reads().stream()
              .map(List::getFirst)
              .filter(read -> callees.of(read).isEmpty())
              .forEach(todo::add);
        }
      }
    }
    return makers;
  }

  private static List<Integer> candidates(int variable, Callees callees) {
    return Stream.of(Kind.FUNCTION, Kind.STATEMENT)
        .flatMap(kind -> callees.definers(variable, kind).stream())
        .toList();
  }

  /** What the program's own functions prepare, such as a graph, stays where it is made. */
  private static boolean computesFromData(Unit unit, Callees callees) {
    return unit.calls().stream().anyMatch(call -> !callees.of(call.callee()).isEmpty());
  }

  /** The variables and the functions whose values flow into a unit's calls of {@code secret}. */
  private static Set<Integer> sources(Unit unit) {
    Set<String> nodes = new HashSet<>(unit.feeds());
    for (boolean grew = !nodes.isEmpty(); grew; ) {
      grew = false;
      for (Flow flow : unit.flows()) {
        grew |= nodes.contains(flow.to()) && nodes.addAll(flow.from());
      }
      for (Call call : unit.calls()) {
        if (nodes.contains(call.result())) {
          grew |= nodes.add("v" + call.callee()) | nodes.addAll(call.receiver());
          grew |=
              nodes.addAll(
                  Stream.concat(call.args().stream(), call.keywords().stream())
                      .flatMap(List::stream)
                      .toList());
        }
      }
    }
    return nodes.stream()
        .map(Outline::variableOf)
        .filter(variable -> variable >= 0)
        .collect(Collectors.toCollection(TreeSet::new));
  }

  private static boolean hasTellingLiteral(Outline outline, Unit unit) {
    Outline.File file = outline.files().get(unit.file());
    List<String> literals =
        file.spans().stream()
            .filter(span -> !span.isComment())
            .filter(span -> span.start() >= unit.start() && span.end() <= unit.end())
            .map(span -> file.text().substring(span.start(), span.end()))
            .toList();
    return literals.stream().anyMatch(text -> text.length() >= LEAST_DIGITS)
        || (unit.kind() == Kind.STATEMENT && literals.size() >= LEAST_DIGITS);
  }
}

package dev.cleave.partition.script.side;

import dev.cleave.partition.script.side.Outline.Call;
import dev.cleave.partition.script.side.Outline.Flow;
import dev.cleave.partition.script.side.Outline.Unit;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;

/** The nodes of one unit whose values flow into some others, and the lines on which they do. */
record Slice(Set<String> nodes, Set<Integer> lines) {
  static Slice of(Unit unit, Collection<String> ends) {
    Slice slice = new Slice(new HashSet<>(ends), new HashSet<>());
    for (int known = 0; known < slice.nodes.size(); ) {
      known = slice.nodes.size();
      for (Flow flow : unit.flows()) {
        slice.add(flow.to(), flow.from().stream(), flow.line());
      }
      for (Call call : unit.calls()) {
        Stream<List<String>> operands =
            Stream.of(
                    call.args(),
                    call.keywords(),
                    List.of(call.receiver(), List.of("v" + call.callee())))
                .flatMap(List::stream);
        slice.add(call.result(), operands.flatMap(List::stream), call.line());
      }
    }
    return slice;
  }

  private void add(String to, Stream<String> from, int line) {
    if (nodes.contains(to)) {
      from.forEach(nodes::add);
      lines.add(line);
    }
  }

  List<Integer> variables() {
    return nodes.stream().map(Outline::variableOf).filter(id -> id >= 0).sorted().toList();
  }
}

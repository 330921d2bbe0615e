package dev.cleave.partition.suggest;

import dev.cleave.boundary.Side;
import dev.cleave.partition.hint.Trace;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * The calls across that a counted run would have made under a split.
 *
 * @param calls for each entry and call out
 * @param chains the same by the methods that led there, as a trace has them
 */
public record Crossings(SortedMap<String, Long> calls, Map<List<String>, Long> chains) {
  static Crossings of(Trace trace, Outline outline) {
    Crossings crossings = new Crossings(new TreeMap<>(), new LinkedHashMap<>());
    trace
        .counts()
        .forEach(
            (text, count) -> {
              List<String> chain = List.of(text.split(Trace.CALLS, -1));
              if (crosses(chain, outline)) {
                String callee = chain.getLast();
                crossings.calls.merge(
                    outline.calls().getOrDefault(callee, callee), count, Long::sum);
                crossings.chains.put(chain, count);
              }
            });
    return crossings;
  }

  /** Code that both sides have runs where its caller does. */
  private static boolean crosses(List<String> chain, Outline outline) {
    String callee = chain.getLast();
    Side to = outline.sides().get(callee);
    if (to == null || !outline.calls().containsKey(callee)) {
      return false;
    }
    return chain.subList(0, chain.size() - 1).reversed().stream()
        .flatMap(caller -> Stream.ofNullable(outline.sides().get(caller)))
        .findFirst()
        .map(from -> from != to)
        // A thread that starts in a lambda is that side's own. A framework calls entries by name.
        .orElse(to == Side.ENCLAVE && outline.direct().contains(callee));
  }

  public long total() {
    return calls.values().stream().mapToLong(Long::longValue).sum();
  }
}

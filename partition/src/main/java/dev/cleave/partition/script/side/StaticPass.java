package dev.cleave.partition.script.side;

import static java.util.Objects.requireNonNull;

import dev.cleave.partition.script.side.Callees.Callee;
import dev.cleave.partition.script.side.Outline.Call;
import dev.cleave.partition.script.side.Outline.Kind;
import dev.cleave.partition.script.side.Outline.Routine;
import dev.cleave.partition.script.side.Outline.Unit;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Function;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Follows secrets through a script without running it, and with no regard to order. It only chooses
 * sides: what it misses, the enclave stops at run time.
 *
 * <p>A function's result remembers which parameters it came from, so a helper that one caller gives
 * a secret still gives its other callers public results.
 */
final class StaticPass {
  /** What a node may hold. */
  private sealed interface Origin {}

  private record Secret() implements Origin {}

  private record Instance(int type) implements Origin {}

  private record Node(int unit, String name) implements Origin {}

  private static final Secret SECRET = new Secret();
  private static final int SHARED = -1;

  private final Outline outline;
  private final Callees callees;
  private final Map<Node, Set<Origin>> origins = new HashMap<>();
  private final Set<Node> received = new HashSet<>();
  private final Sightings seen = Sightings.none();
  private final Map<Integer, Map<Integer, Integer>> changed = new HashMap<>();
  private boolean grew;

  StaticPass(Outline outline, Callees callees, Sightings traced) {
    this.outline = outline;
    this.callees = callees;
    traced.holds().keySet().forEach(variable -> at(SHARED, "v" + variable).add(SECRET));
    for (int unit = 0; unit < outline.units().size(); unit++) {
      seed(unit, outline.units().get(unit));
    }
    do {
      grew = false;
      for (int unit = 0; unit < outline.units().size(); unit++) {
        step(unit, outline.units().get(unit));
      }
    } while (grew);
  }

  Sightings seen() {
    return seen;
  }

  /** The variables that a unit hands to a function that changes them, with the lines. */
  Map<Integer, Integer> changedBy(int unit) {
    return changed.getOrDefault(unit, Map.of());
  }

  private void seed(int id, Unit unit) {
    at(id, "secret").add(SECRET);
    Stream.concat(unit.named().stream(), unit.declaredSecret().stream())
        .forEach(variable -> add(id, "v" + variable, Set.of(SECRET), unit.line()));
    if (unit.kind() == Kind.CLASS) {
      unit.defines().forEach(variable -> at(id, "v" + variable).add(new Instance(id)));
    }
    unit.functions().stream()
        .filter(routine -> !routine.role().equals("nested"))
        .flatMap(routine -> routine.params().stream())
        .forEach(parameter -> at(id, parameter).add(new Node(id, parameter)));
  }

  private void step(int id, Unit unit) {
    if (unit.kind() != Kind.LINK) {
      unit.flows().forEach(flow -> add(id, flow.to(), of(id, flow.from()), flow.line()));
      unit.calls().forEach(call -> call(id, call));
    }
  }

  private void call(int unit, Call call) {
    Set<Origin> receiver = of(unit, call.receiver());
    Set<Integer> classes = new TreeSet<>();
    if (outline.units().get(unit).kind() == Kind.CLASS) {
      classes.add(unit);
    }
    for (Origin origin : receiver) {
      if (origin instanceof Instance(int type)) {
        classes.add(type);
      }
    }
    if (call.callee() >= 0) {
      receiver.addAll(at(unit, "v" + call.callee()));
    }
    add(unit, call.result(), receiver, call.line());
    List<Callee> targets = callees.of(call, classes);
    targets.forEach(callee -> enter(unit, call, callee));
    if (call.callee() < 0 && isSecret(receiver)) {
      targets.forEach(
          callee -> seen.receives().putIfAbsent(callee.unit(), callee.routine().line()));
    }
    List<Integer> made = callees.definers(call.callee(), Kind.CLASS);
    boolean guarded =
        made.stream()
            .flatMap(type -> callees.ancestry(type).stream())
            .anyMatch(type -> outline.units().get(type).usesTheApi());
    // An object that guards its secrets is itself only a reference.
    if (!guarded && (targets.isEmpty() || !made.isEmpty())) {
      callUnknown(unit, call, receiver);
    }
  }

  /** All operands reach the result, and any function that is handed over by name. */
  private void callUnknown(int unit, Call call, Set<Origin> receiver) {
    List<String> arguments =
        Stream.concat(call.args().stream(), call.keywords().stream())
            .flatMap(List::stream)
            .toList();
    Set<Origin> operands = of(unit, arguments);
    operands.addAll(receiver);
    add(unit, call.result(), operands, call.line());
    for (String argument : arguments) {
      int variable = Outline.variableOf(argument);
      if (!callees.definers(variable, Kind.FUNCTION).isEmpty()) {
        for (Callee callback : callees.of(variable)) {
          callback.routine().params().forEach(name -> pass(callback, name, operands));
          add(
              unit,
              call.result(),
              outside(callback, callback.routine().result(), _ -> operands),
              call.line());
        }
      }
    }
  }

  private void enter(int unit, Call call, Callee callee) {
    Routine routine = callee.routine();
    Map<String, Set<Origin>> given = new HashMap<>();
    Set<Origin> keywords = of(unit, call.keywords().stream().flatMap(List::stream).toList());
    routine.params().forEach(name -> given.put(name, new HashSet<>(keywords)));
    int last = routine.params().size() - 1;
    for (int i = 0; i < call.args().size() && last >= 0 && (i <= last || routine.rest()); i++) {
      requireNonNull(given.get(routine.params().get(Math.min(i, last))))
          .addAll(of(unit, call.args().get(i)));
    }
    given.forEach((name, what) -> pass(callee, name, what));
    if (!routine.role().equals("constructor")) {
      add(unit, call.result(), outside(callee, routine.result(), given::get), call.line());
    }
    for (int index : routine.changes()) {
      if (index <= last && index < call.args().size() && call.args().get(index).size() == 1) {
        String argument = call.args().get(index).getFirst();
        add(unit, argument, outside(callee, routine.params().get(index), given::get), call.line());
        if (Outline.variableOf(argument) >= 0) {
          changed
              .computeIfAbsent(unit, _ -> new TreeMap<>())
              .putIfAbsent(Outline.variableOf(argument), call.line());
        }
      }
    }
  }

  private void pass(Callee callee, String parameter, Set<Origin> what) {
    if (isSecret(what)) {
      grew |= received.add(new Node(callee.unit(), parameter));
      seen.receives().putIfAbsent(callee.unit(), callee.routine().line());
    }
    grew |=
        at(callee.unit(), parameter)
            .addAll(what.stream().filter(Instance.class::isInstance).toList());
  }

  /** What a callee's node holds, as its caller sees it. */
  private Set<Origin> outside(
      Callee callee, String node, Function<String, @Nullable Set<Origin>> given) {
    Set<Origin> result = new HashSet<>();
    for (Origin origin : at(callee.unit(), node)) {
      if (!(origin instanceof Node parameter)) {
        result.add(origin);
      } else if (callee.routine().params().contains(parameter.name())) {
        result.addAll(Objects.requireNonNullElse(given.apply(parameter.name()), Set.of()));
      } else if (received.contains(parameter) && outline.units().get(callee.unit()).usesTheApi()) {
        // Another method kept it in a field.
        result.add(SECRET);
      }
    }
    return result;
  }

  private void add(int unit, String node, Set<Origin> what, int line) {
    if (what.contains(SECRET)) {
      seen.touches().putIfAbsent(unit, line);
    }
    int variable = Outline.variableOf(node);
    if (variable < 0) {
      grew |= at(unit, node).addAll(what);
    } else if (callees.definers(variable, Kind.LINK).isEmpty()) {
      grew |= at(unit, node).addAll(what.stream().filter(Instance.class::isInstance).toList());
      if (isSecret(what)) {
        grew |= at(unit, node).add(SECRET);
        seen.holds().putIfAbsent(variable, line);
      }
    }
  }

  private boolean isSecret(Set<Origin> what) {
    return what.stream()
        .anyMatch(
            origin ->
                origin instanceof Secret || (origin instanceof Node n && received.contains(n)));
  }

  private Set<Origin> of(int unit, List<String> nodes) {
    Set<Origin> all = new HashSet<>();
    nodes.forEach(node -> all.addAll(at(unit, node)));
    return all;
  }

  private Set<Origin> at(int unit, String node) {
    return origins.computeIfAbsent(
        new Node(Outline.variableOf(node) < 0 ? unit : SHARED, node), _ -> new HashSet<>());
  }
}

package dev.cleave.partition.script.side;

import dev.cleave.partition.script.side.Outline.Call;
import dev.cleave.partition.script.side.Outline.Kind;
import dev.cleave.partition.script.side.Outline.Routine;
import dev.cleave.partition.script.side.Outline.Unit;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds the code and the literals that secrets are made from, as in {@code secret(decode(KEY))} or
 * {@code new Signer("key")}, by following each argument of {@code secret} backwards.
 *
 * <p>The host's data flows there too, if only as a size. So what lies beyond a parameter, or beyond
 * a statement that runs the program's own functions, is left where it is and only reported.
 */
final class Makers {
  enum Link {
    /** It is data that may hold a key. */
    DISTANT,
    /** It computes what the marker uses, so on the host it would see the secret. */
    COMPUTES,
    /** The same, and it holds a literal. */
    DEFINES,
    /** It passes the literal to the marker. */
    PASSES
  }

  /** How a unit takes part, and the unit that marks what it gives. */
  record Maker(Link link, int marker) {}

  private record Step(int unit, List<String> ends, boolean distant, boolean upwards) {}

  /** A shorter literal is more likely a size or a separator than a key. */
  private static final int LEAST_CHARS = 4;

  private final Outline outline;
  private final Callees callees;
  private final List<List<Outline.Span>> spans;
  private final Map<Integer, Maker> makers = new TreeMap<>();
  private final Set<Step> visited = new HashSet<>();
  private int marker;

  private Makers(Outline outline, Callees callees) {
    this.outline = outline;
    this.callees = callees;
    spans = outline.files().stream().map(Outline.File::spans).toList();
  }

  static Map<Integer, Maker> of(Outline outline, Callees callees) {
    Makers search = new Makers(outline, callees);
    for (; search.marker < outline.units().size(); search.marker++) {
      search.follow(
          new Step(search.marker, outline.units().get(search.marker).feeds(), false, true));
    }
    return search.makers;
  }

  private void follow(Step step) {
    if (step.ends().isEmpty() || !visited.add(step)) {
      return;
    }
    Unit unit = outline.units().get(step.unit());
    Slice slice = Slice.of(unit, step.ends());
    if (step.distant() && literals(unit, slice.lines()::contains).anyMatch(Makers::isText)) {
      note(step.unit(), Link.DISTANT);
    }
    for (int variable : slice.variables()) {
      Stream.of(Kind.FUNCTION, Kind.CLASS, Kind.STATEMENT)
          .flatMap(kind -> callees.definers(variable, kind).stream())
          .filter(definer -> definer != step.unit())
          .forEach(definer -> followDefinition(definer, variable, step.distant()));
    }
    for (Routine routine : step.upwards() ? unit.functions() : List.<Routine>of()) {
      for (int i = 0; i < routine.params().size(); i++) {
        if (slice.nodes().contains(routine.params().get(i))) {
          followCallers(step, routine, i);
        }
      }
    }
  }

  private void followDefinition(int id, int variable, boolean beyond) {
    Unit unit = outline.units().get(id);
    boolean distant =
        beyond
            || (unit.kind() == Kind.STATEMENT
                && !outline.units().get(marker).named().contains(variable)
                && unit.calls().stream().anyMatch(call -> !callees.of(call.callee()).isEmpty()));
    List<String> literals = literals(unit, _ -> true).toList();
    if (distant) {
      if (!unit.isDefinition() && literals.stream().anyMatch(Makers::isText)) {
        note(id, Link.DISTANT);
      }
    } else if (literals.stream().anyMatch(text -> text.length() >= LEAST_CHARS)
        || (unit.kind() == Kind.STATEMENT && literals.size() >= LEAST_CHARS)) {
      note(id, Link.DEFINES);
    } else if (unit.isDefinition()) {
      note(id, Link.COMPUTES);
    }
    follow(new Step(id, endsOf(unit, variable), distant, false));
  }

  /** What a class keeps in its fields is as much its value as what its methods return. */
  private static List<String> endsOf(Unit unit, int variable) {
    Stream<String> kept =
        unit.kind() == Kind.CLASS ? unit.flows().stream().map(Outline.Flow::to) : Stream.empty();
    return Stream.of(
            Stream.of("v" + variable), unit.functions().stream().map(Routine::result), kept)
        .flatMap(nodes -> nodes)
        .toList();
  }

  private void followCallers(Step step, Routine routine, int index) {
    boolean marksItself =
        step.unit() == marker
            && outline.units().get(marker).feeds().contains(routine.params().get(index));
    for (int id = 0; id < outline.units().size(); id++) {
      Unit caller = outline.units().get(id);
      for (Call call : caller.calls()) {
        if (callees
            .of(call, List.of(step.unit()))
            .contains(new Callees.Callee(step.unit(), routine))) {
          for (List<String> argument :
              index < call.args().size() ? List.of(call.args().get(index)) : call.keywords()) {
            Stream<String> literals = literalsOf(argument, caller, call.line());
            if (literals.anyMatch(text -> marksItself || isText(text))) {
              note(id, Link.PASSES);
              follow(new Step(id, argument, false, false));
            }
            follow(new Step(id, argument, true, true));
          }
        }
      }
    }
  }

  /** Those that an argument may be: on its line if it names nothing, or else of its constants. */
  private Stream<String> literalsOf(List<String> argument, Unit caller, int line) {
    if (argument.isEmpty()) {
      // A statement's arguments may stand on the lines below.
      return literals(caller, at -> at == line || caller.kind() == Kind.STATEMENT);
    }
    return argument.stream()
        .flatMap(node -> callees.definers(Outline.variableOf(node), Kind.STATEMENT).stream())
        .map(outline.units()::get)
        .filter(Unit::pure)
        .flatMap(constant -> literals(constant, _ -> true));
  }

  private void note(int unit, Link link) {
    makers.merge(
        unit,
        new Maker(link, marker),
        (old, now) -> now.link().compareTo(old.link()) > 0 ? now : old);
  }

  /** Whether it is a string, with its quotes, that is long enough. */
  private static boolean isText(String literal) {
    return literal.length() >= LEAST_CHARS + 2 && !literal.matches("[\\d.].*");
  }

  private Stream<String> literals(Unit unit, Predicate<Integer> onLine) {
    Outline.File file = outline.files().get(unit.file());
    return spans.get(unit.file()).stream()
        .filter(span -> !span.isComment())
        .filter(span -> span.start() >= unit.start() && span.end() <= unit.end())
        .filter(
            span ->
                onLine.test(
                    unit.line()
                        - 1
                        + (int)
                            file.text().substring(unit.start(), span.start() + 1).lines().count()))
        .map(span -> file.text().substring(span.start(), span.end()));
  }
}

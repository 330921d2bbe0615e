package dev.cleave.partition.script.side;

import dev.cleave.partition.script.side.Outline.Call;
import dev.cleave.partition.script.side.Outline.Kind;
import dev.cleave.partition.script.side.Outline.Routine;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the program's own functions that a call may reach. */
final class Callees {
  record Callee(int unit, Routine routine) {}

  private final Outline outline;
  private final List<List<Integer>> definers;

  Callees(Outline outline) {
    this.outline = outline;
    definers = outline.definers();
  }

  List<Integer> definers(int variable, Kind kind) {
    return variable < 0
        ? List.of()
        : definers.get(variable).stream()
            .filter(unit -> outline.units().get(unit).kind() == kind)
            .toList();
  }

  /** What calling a variable runs: a function, or the constructor of a class. */
  List<Callee> of(int variable) {
    return Stream.concat(
            definers(variable, Kind.FUNCTION).stream()
                .flatMap(unit -> routines(unit, routine -> routine.role().equals("self"))),
            definers(variable, Kind.CLASS).stream()
                .flatMap(type -> inherited(type, routine -> routine.role().equals("constructor"))))
        .toList();
  }

  /** {@code classes} are those that the receiver may be an instance of. */
  List<Callee> of(Call call, Collection<Integer> classes) {
    return Stream.concat(
            of(call.callee()).stream(),
            classes.stream()
                .flatMap(
                    type ->
                        inherited(
                            type,
                            routine ->
                                routine.role().equals("method")
                                    && routine.name().equals(call.method()))))
        .distinct()
        .toList();
  }

  /** A class and then its bases. */
  List<Integer> ancestry(int type) {
    List<Integer> all = new ArrayList<>(List.of(type));
    for (int i = 0; i < all.size(); i++) {
      outline.units().get(all.get(i)).bases().stream()
          .flatMap(base -> definers(base, Kind.CLASS).stream())
          .filter(base -> !all.contains(base))
          .forEach(all::add);
    }
    return all;
  }

  private Stream<Callee> inherited(int type, Predicate<Routine> test) {
    return ancestry(type).stream().flatMap(unit -> routines(unit, test));
  }

  private Stream<Callee> routines(int unit, Predicate<Routine> test) {
    return outline.units().get(unit).functions().stream()
        .filter(test)
        .map(routine -> new Callee(unit, routine));
  }
}

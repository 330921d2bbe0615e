package dev.cleave.partition.suggest;

import dev.cleave.partition.diagnostic.Diagnostic;
import dev.cleave.partition.leak.Findings;
import dev.cleave.partition.leak.Findings.Leak;
import dev.cleave.partition.plan.EntryPoint;
import dev.cleave.partition.plan.Plan;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;

/** Guesses which classes, if trusted, would mend an error or stop a leak. A trial then tells. */
final class Remedies {
  private static final Pattern NAME = Pattern.compile("[\\p{javaJavaIdentifierPart}.]+");

  private final MarkedData data;
  private final Movable movable;

  Remedies(MarkedData data, Movable movable) {
    this.data = data;
    this.movable = movable;
  }

  /** The class that is at fault, the callers of the entry that is, or a class that it names. */
  Trial.Fault of(Diagnostic error, Optional<Plan> plan) {
    List<Set<String>> remedies = new ArrayList<>();
    String member = error.place().replaceFirst("\\(.*", "");
    movable
        .classFor(member)
        .or(() -> movable.classFor(member.replaceFirst("\\.[^.]*$", "")))
        .ifPresent(name -> remedies.add(Set.of(name)));
    plan.ifPresent(
        planned ->
            planned.calls().stream()
                .filter(call -> call.place().equals(error.place()))
                .forEach(call -> remedies.add(movable.classesFor(Receivers.of(planned, call)))));
    NAME.matcher(error.cause())
        .results()
        .flatMap(word -> movable.classFor(word.group()).stream())
        .forEach(name -> remedies.add(Set.of(name)));
    return new Trial.Fault(error, usable(remedies));
  }

  /** The classes that receive it, or the neutral class that carries it out. */
  Trial.Escape of(Leak leak, Plan plan) {
    List<Set<String>> remedies = new ArrayList<>();
    Optional<EntryPoint> call = leak.call();
    call.ifPresent(across -> remedies.add(movable.classesFor(Receivers.of(plan, across))));
    movable
        .find(leak.path().getFirst().className())
        .filter(
            type -> call.isPresent() && data.isIn(type) && plan.classification().isNeutral(type))
        .flatMap(movable::classFor)
        .ifPresent(name -> remedies.add(Set.of(name)));
    boolean whole =
        leak.way() == Findings.Way.RESULT
            && call.filter(entry -> data.handsOut(entry.call()) || returnsCarrier(entry, plan))
                .isPresent();
    return new Trial.Escape(leak, whole, usable(remedies));
  }

  private boolean returnsCarrier(EntryPoint entry, Plan plan) {
    return plan.outward().reachable(entry.result().stream().toList()).stream()
        .flatMap(place -> plan.outward().at(place).classes().keySet().stream())
        .filter(plan.classification()::isNeutral)
        .flatMap(name -> movable.find(name).stream())
        .anyMatch(type -> type.isInput() && data.isCarrier(type));
  }

  private static List<Set<String>> usable(List<Set<String>> remedies) {
    return remedies.stream().filter(names -> !names.isEmpty()).distinct().toList();
  }
}

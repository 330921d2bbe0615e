package dev.cleave.partition.suggest;

import static org.objectweb.asm.Opcodes.ACC_INTERFACE;

import dev.cleave.partition.classify.Classification;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Site;
import dev.cleave.partition.read.Use;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Finds the code that has marked data and is not in the enclave. */
final class Exposures {
  private final MarkedData data;
  private final Movable movable;
  private final OwnCode own;

  Exposures(MarkedData data, Movable movable, OwnCode own) {
    this.data = data;
    this.movable = movable;
    this.own = own;
  }

  /** Before there is a plan: as if all of the user's code ran on the host. */
  List<Trial.Exposure> unsplit(Inputs inputs) {
    List<JavaClass> classes = inputs.classes().stream().filter(own::has).toList();
    List<Trial.Exposure> found =
        new ArrayList<>(in(classes.stream().flatMap(type -> type.methods().stream()), _ -> false));
    // Reflection may be all that makes or fills one.
    classes.stream()
        .filter(type -> data.isIn(type) && !type.is(ACC_INTERFACE))
        .filter(type -> found.isEmpty() || !data.isCarrier(type))
        .map(type -> stranded(type.place(), type, "declares a secret"))
        .toList()
        .forEach(found::add);
    return found;
  }

  List<Trial.Exposure> onHost(Plan plan) {
    Classification classification = plan.classification();
    List<Trial.Exposure> found =
        new ArrayList<>(
            in(
                plan.host().methods().keySet().stream()
                    .filter(method -> method.owner().isInput())
                    .filter(method -> !classification.isTrusted(method.owner())),
                classification::isTrusted));
    // The code of a neutral class is in host.jar, even if the host never runs it.
    plan.host().program().classes().stream()
        .filter(type -> own.has(type) && !classification.isTrusted(type) && data.spellsOut(type))
        .forEach(
            type -> found.add(stranded(type.place(), type, "has a secret's value in its code")));
    // A framework makes these, so there is no maker to trust in their place.
    plan.host()
        .instances()
        .forEach(
            (name, _) -> {
              JavaClass type = plan.host().program().find(name);
              if (type != null
                  && type.isInput()
                  && !classification.isTrusted(type)
                  && data.isCarrier(type)
                  && !plan.outward().classes().contains(name)
                  && found.stream().noneMatch(other -> other.what().equals(making(type)))) {
                found.add(stranded(type.place(), type, "holds a secret that reflection may set"));
              }
            });
    return found;
  }

  private List<Trial.Exposure> in(Stream<JavaMethod> methods, Predicate<JavaClass> trusted) {
    Set<Trial.Exposure> found = new LinkedHashSet<>();
    for (JavaMethod method : methods.filter(JavaMethod::hasBody).toList()) {
      JavaClass type = method.owner();
      // A carrier's own code runs wherever its makers and users do.
      boolean carrier = data.isCarrier(type);
      if (data.isMarked(method) && !(carrier && (method.isConstructor() || method.isVirtual()))) {
        found.add(stranded(method.place(), type, "has a marked parameter or result"));
      }
      for (Site site : method.sites()) {
        if (data.makesMarkedLambda(site)) {
          found.add(stranded(site.place(), type, "implements a marked method"));
        }
        for (Use use : site.uses()) {
          Optional<JavaClass> made = data.carrierMadeBy(use).filter(trusted.negate());
          Optional<JavaClass> holder = data.ownerOfMarked(use);
          if (made.isPresent()) {
            // Where the maker cannot move, the object can, and the maker gets a reference.
            found.add(
                new Trial.Exposure(
                    site.place(),
                    type.toString(),
                    making(made.get()),
                    false,
                    movable.classFor(type).or(() -> movable.classFor(made.get()))));
          } else if (holder.isPresent() && !(carrier && holder.get().name().equals(type.name()))) {
            found.add(stranded(site.place(), type, "uses the secret " + use));
          } else if (own.has(type) && data.isSource(use)) {
            found.add(stranded(site.place(), type, "gets a secret from " + use));
          } else if (own.has(type) && !carrier && data.handsOut(use)) {
            found.add(
                new Trial.Exposure(
                    site.place(),
                    type.toString(),
                    "gets a secret from " + use,
                    true,
                    movable.classFor(type)));
          }
        }
      }
    }
    return List.copyOf(found);
  }

  private static String making(JavaClass carrier) {
    return "makes a " + carrier;
  }

  private Trial.Exposure stranded(String place, JavaClass type, String what) {
    return new Trial.Exposure(place, type.toString(), what, false, movable.classFor(type));
  }
}

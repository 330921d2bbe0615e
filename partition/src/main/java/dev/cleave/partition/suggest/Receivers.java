package dev.cleave.partition.suggest;

import dev.cleave.boundary.Side;
import dev.cleave.partition.plan.EntryPoint;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.reach.Reach;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Site;
import dev.cleave.partition.read.Use;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/** Finds the host's end of a call across. */
final class Receivers {
  private Receivers() {}

  /** The classes that call an entry, or that a call out runs. */
  static Set<JavaClass> of(Plan plan, EntryPoint call) {
    Set<JavaClass> found = new LinkedHashSet<>();
    if (call.owner() == Side.HOST) {
      if (call.facet().isEmpty()) {
        return Set.of(call.holder());
      }
      found.addAll(plan.host().instancesOf(call.holder().name()));
      found.removeIf(type -> !type.isInput() || !type.isConcrete());
      lambdas(plan, call).forEach(site -> found.add(site.method().owner()));
    } else {
      Program program = plan.forms().program();
      for (Site site : plan.sites(Side.HOST)) {
        for (Use use : site.uses()) {
          if (use.signature().equals(call.signature())
              && (use.owner().equals(call.holder().name())
                  || (use.isVirtualCall()
                      && program.isSubtype(call.holder().name(), use.owner())))) {
            found.add(site.method().owner());
          }
        }
      }
    }
    found.removeIf(plan.classification()::isTrusted);
    return found;
  }

  /** The user's methods and lambda bodies that a call on a live object may run. */
  static List<JavaMethod> implementations(Plan plan, EntryPoint call) {
    Reach reach = plan.reach(call.owner());
    Program program = reach.program();
    return Stream.concat(
            reach.instancesOf(call.holder().name()).stream()
                .flatMap(type -> Stream.ofNullable(program.select(type, call.signature()))),
            lambdas(plan, call)
                .flatMap(site -> site.uses().stream())
                .flatMap(use -> Stream.ofNullable(program.resolve(use.owner(), use.signature()))))
        .filter(method -> method.owner().isInput())
        .toList();
  }

  private static Stream<Site> lambdas(Plan plan, EntryPoint call) {
    Program program = plan.forms().program();
    return plan.sites(call.owner()).stream()
        .filter(
            site ->
                site.instruction() instanceof InvokeDynamicInsnNode lambda
                    && lambda.name.equals(call.target().name())
                    && program.isSubtype(
                        Type.getReturnType(lambda.desc).getInternalName(), call.holder().name()));
  }
}

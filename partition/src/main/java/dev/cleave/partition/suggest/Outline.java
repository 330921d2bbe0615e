package dev.cleave.partition.suggest;

import dev.cleave.boundary.Side;
import dev.cleave.partition.classify.Logging;
import dev.cleave.partition.hint.Trace;
import dev.cleave.partition.plan.EntryPoint;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * What is kept of a plan, which is too large to keep for each trial. Methods are named as in a
 * trace.
 *
 * @param trusted without the classes that only follow their outer class
 * @param sides of the user's methods that run on one side only
 * @param calls for each method that a call across may run, the name of that call
 * @param direct those of them that are called by name, and not through a live object
 * @param methods how many of the application's and its libraries' methods the enclave reaches
 */
record Outline(
    List<String> trusted,
    List<String> entries,
    List<String> callsOut,
    Map<String, Side> sides,
    Map<String, String> calls,
    Set<String> direct,
    long methods) {

  static Outline of(Plan plan, OwnCode own) {
    Map<String, Side> sides = new HashMap<>();
    Set<String> onBoth = new HashSet<>();
    Map<String, String> calls = new HashMap<>();
    Set<String> direct = new HashSet<>();
    for (Side side : Side.values()) {
      for (JavaMethod method : plan.reach(side).methods().keySet()) {
        if (own.has(method.owner())
            && !plan.classification().isProxyOn(side, method.owner().name())
            && sides.put(Trace.nameOf(method), side) == side.other()) {
          onBoth.add(Trace.nameOf(method));
        }
      }
    }
    sides.keySet().removeAll(onBoth);
    for (EntryPoint call : plan.calls()) {
      if (call.facet().isEmpty()) {
        calls.put(Trace.nameOf(call.target()), call.name());
        direct.add(Trace.nameOf(call.target()));
      } else {
        Receivers.implementations(plan, call)
            .forEach(method -> calls.putIfAbsent(Trace.nameOf(method), call.name()));
      }
    }
    Program program = plan.forms().program();
    return new Outline(
        plan.classification().livingOn(Side.ENCLAVE).stream()
            .map(program::get)
            .filter(type -> !plan.classification().isTrusted(type.outerName().orElse(null)))
            .filter(type -> !Logging.isMachinery(type))
            .map(JavaClass::toString)
            .toList(),
        names(plan, Side.ENCLAVE),
        names(plan, Side.HOST),
        sides,
        calls,
        direct,
        plan.enclave().methods().keySet().stream()
            .filter(method -> method.owner().isInput() && method.hasBody())
            .filter(method -> !plan.classification().isProxyOn(Side.ENCLAVE, method.owner().name()))
            .count());
  }

  private static List<String> names(Plan plan, Side owner) {
    return plan.servedBy(owner).stream().map(EntryPoint::name).distinct().sorted().toList();
  }
}

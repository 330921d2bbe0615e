package dev.cleave.partition.leak;

import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import dev.cleave.boundary.Side;
import dev.cleave.partition.crossing.TypeUse;
import dev.cleave.partition.leak.Findings.Way;
import dev.cleave.partition.leak.code.Op;
import dev.cleave.partition.plan.EntryPoint;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.plan.RemotePlan;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Use;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** The calls across. The host may call any entry, on any object that it holds, in any order. */
final class Wall {
  private final Analysis analysis;
  private final Graph graph;
  private final Plan plan;
  private final Arrivals arrivals;

  /** The enclave's objects to which the host has references. */
  private final Cell held = new Cell();

  /** The failures of static initializers, which any entry may be the first to meet. */
  private final Set<Thing> toldOf = new HashSet<>();

  private final Map<List<String>, EntryPoint> callsOut = new HashMap<>();

  Wall(Analysis analysis) {
    this.analysis = analysis;
    graph = analysis.graph;
    plan = analysis.plan;
    arrivals = new Arrivals(analysis, held);
    plan.servedBy(Side.HOST)
        .forEach(call -> callsOut.put(List.of(call.proxy(), call.signature()), call));
  }

  void callEntries() {
    for (EntryPoint entry : plan.servedBy(Side.ENCLAVE)) {
      if (entry.holder().isEnum() && entry.hasReceiver()) {
        analysis.heap.addConstants(entry.holder().name(), held);
      }
      if (entry.hasReceiver()) {
        String type = entry.facet().map(facet -> facet.type().name()).orElse(entry.holder().name());
        graph.forEach(
            held,
            thing -> {
              if (analysis.program.isSubtype(thing.type, type)
                  || (!thing.mayHaveCode()
                      && thing.type.equals(Program.OBJECT)
                      && entry.facet().isPresent())) {
                call(entry, thing);
              }
            });
      } else {
        call(entry, null);
      }
    }
    for (RemotePlan.Entry entry : plan.remote().entries()) {
      JavaMethod method = entry.method();
      List<Cell> operands =
          entry.types().subList(0, entry.types().size() - 1).stream()
              .map(arrivals::ofClient)
              .toList();
      run(
          new Use(INVOKESTATIC, method.owner().name(), method.name(), method.descriptor()),
          operands,
          null,
          method.toString(),
          analysis.exits::add);
    }
  }

  private void call(EntryPoint entry, @Nullable Thing receiver) {
    List<Cell> operands = new ArrayList<>();
    if (receiver != null) {
      operands.add(graph.holding(receiver));
    }
    for (EntryPoint.Parameter parameter : entry.parameters()) {
      Cell argument = arrivals.of(parameter.expected());
      operands.add(argument);
      if (parameter.inOut()) {
        String name = "an @InOut argument of " + entry.name();
        analysis.exits.add(
            new Exits.Exit(Way.IN_OUT, entry, null, name, "that is copied back to the host"),
            analysis.views.crossing(argument));
      }
    }
    boolean ofJdk = receiver != null && !receiver.mayHaveCode();
    run(
        entry.call(),
        operands,
        entry,
        entry.name(),
        ofJdk ? analysis.exits::addAgain : analysis.exits::add);
  }

  private void run(
      Use target,
      List<Cell> operands,
      @Nullable EntryPoint entry,
      String name,
      BiConsumer<Exits.Exit, Cell> exits) {
    Invocation call = Invocation.unseen(null, operands, new Cell());
    String result = "the result of " + name;
    String caller = callerOf(entry);
    // A handle says nothing of what its object holds.
    boolean isHandle =
        target.name().equals("<init>")
            || (TypeUse.isReference(Type.getReturnType(target.descriptor()))
                && isHandle(Type.getReturnType(target.descriptor()).getInternalName()));
    BiConsumer<Cell, Exits.Exit> leave =
        (value, exit) -> {
          Cell copied = analysis.views.crossing(value);
          if (!isHandle) {
            exits.accept(exit, copied);
          }
        };
    call.onEntry =
        callee ->
            callee.body.ops().stream()
                .filter(Op::isReturn)
                .forEach(
                    op ->
                        leave.accept(
                            callee.value(op.result()),
                            new Exits.Exit(
                                Way.RESULT, entry, op.site(), result, "returns it to " + caller)));
    leave.accept(call.result, new Exits.Exit(Way.RESULT, entry, null, result, caller + " gets it"));
    String thrower = "an exception of " + name;
    graph.forEach(call.raised, exception -> throwOut(exception, entry, thrower, exits));
    graph.forEach(
        analysis.startupFailures,
        exception ->
            throwOut(
                exception,
                entry,
                "an exception of a static initializer",
                toldOf.add(exception) ? analysis.exits::add : analysis.exits::addAgain));
    analysis.calls.callTarget(target, call);
  }

  private void throwOut(
      Thing exception,
      @Nullable EntryPoint entry,
      String name,
      BiConsumer<Exits.Exit, Cell> exits) {
    String what = "this " + Note.simple(exception.type) + " takes it to " + callerOf(entry);
    exits.accept(
        new Exits.Exit(Way.EXCEPTION, entry, exception.site, name, what),
        analysis.views.crossing(graph.holding(exception)));
  }

  private static String callerOf(@Nullable EntryPoint entry) {
    return entry == null ? "a remote client" : "the host";
  }

  private boolean isHandle(String type) {
    return plan.classification().isTrusted(type) && !analysis.program.get(type).isEnum();
  }

  /** Whether an object's contents go along when it crosses. If they need not, the host holds it. */
  boolean isCopied(Thing thing) {
    graph.add(held, thing);
    if (!(thing.kind instanceof Thing.Instance(JavaClass type))) {
      return !(thing.kind instanceof Thing.Lambda);
    } else if (analysis.program.isSubtype(type.name(), Program.THROWABLE)) {
      analysis.heap.slot(thing, Thing.ELEMENTS);
      return true;
    }
    return plan.classification().isNeutral(type)
        && !analysis.program.isSubtype(type.name(), "java/lang/Enum")
        && (plan.outward().classes().contains(type.name())
            || plan.remote().classes().stream().anyMatch(sent -> sent.name().equals(type.name())));
  }

  /** Returns false if the proxy has no such call. */
  boolean callOut(String proxy, String signature, boolean hasReceiver, Invocation call) {
    EntryPoint out = callsOut.get(List.of(proxy, signature));
    if (out == null) {
      return false;
    }
    Exits.Exit exit =
        new Exits.Exit(
            Way.CALL_OUT, out, call.site, "the host's " + out.name(), "passes it to the host");
    analysis.exits.add(exit, call.control);
    if (call.op == null || (call.caller != null && analysis.isProxy(call.caller.method.owner()))) {
      analysis.slicer.noteUnseenCall(out, call.operands);
    }
    int first = hasReceiver ? 1 : 0;
    for (int i = first; i < call.operands.size(); i++) {
      Cell argument = call.operands.get(i);
      analysis.exits.add(exit, analysis.views.crossing(argument));
      if (out.parameters().get(i - first).inOut()) {
        Note note = new Note(call.site, "the host changes it");
        analysis.heap.store(argument, Thing.ELEMENTS, arrivals.of(Optional.empty()), note);
      }
    }
    graph.flow(arrivals.of(out.result()), call.result, Carry.ALL);
    graph.flow(arrivals.exceptions(), call.raised, Carry.THINGS);
    return true;
  }
}

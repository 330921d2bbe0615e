package dev.cleave.partition.leak;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_BRIDGE;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import dev.cleave.partition.crossing.Facet;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Use;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;

/** Finds what a call runs, and passes its operands there. */
final class Calls {
  private final Analysis analysis;
  private final Graph graph;
  private final Program program;
  private final Set<String> initialized = new HashSet<>();

  Calls(Analysis analysis) {
    this.analysis = analysis;
    graph = analysis.graph;
    program = analysis.program;
  }

  void initialize(String name) {
    JavaClass type = initialized.add(name) ? program.find(name) : null;
    if (type != null && !analysis.rules.isOpaque(type) && !analysis.isProxy(type)) {
      program.supertypes(name).forEach(this::initialize);
      JavaMethod initializer = type.method("<clinit>()V");
      if (initializer != null) {
        Invocation call = Invocation.unseen(null, List.of(), analysis.startupFailures);
        graph.later(() -> enter(initializer, null, call));
      }
    }
  }

  void invoke(Use use, Invocation given) {
    JavaMethod declared = program.resolve(use.owner(), use.signature());
    Invocation call = declared == null ? given : analysis.sources.markCall(declared, given);
    if (declared == null || analysis.rules.replaces(declared)) {
      analysis.library.apply(use, call);
    } else if (use.isVirtualCall()
        && !(declared.is(ACC_FINAL) && analysis.rules.isOpaque(declared.owner()))) {
      new Dispatch(use, declared, call).start();
    } else if (analysis.rules.isOpaque(declared.owner())) {
      analysis.library.apply(use, call);
    } else if (use.hasReceiver()) {
      graph.forEach(
          call.operands.getFirst(),
          receiver -> {
            if (program.isSubtype(receiver.type, declared.owner().name())) {
              enter(declared, receiver, call);
            }
          });
    } else {
      initialize(declared.owner().name());
      enter(declared, null, call);
    }
  }

  /** A virtual call, which runs another method for each class of receiver. */
  private final class Dispatch {
    private final Use use;
    private final JavaMethod declared;
    private final Invocation call;
    private final Set<Object> targets = new HashSet<>();
    private @Nullable Cell jdkReceivers;

    Dispatch(Use use, JavaMethod declared, Invocation call) {
      this.use = use;
      this.declared = declared;
      this.call = analysis.followsBranches ? call.under(graph.copy(call.control)) : call;
    }

    void start() {
      if (analysis.rules.isOpaque(declared.owner()) && analysis.rules.takesValues(use.owner())) {
        jdkReceivers();
      } else if (analysis.rules.isOpaque(declared.owner())) {
        graph.when(call.operands.getFirst(), Cell.SECRET, this::jdkReceivers);
      }
      graph.forEach(call.operands.getFirst(), this::on);
    }

    private Cell jdkReceivers() {
      Cell cell = jdkReceivers;
      if (cell == null) {
        cell = new Cell();
        jdkReceivers = cell;
        graph.flow(call.operands.getFirst(), cell, Carry.MARKS);
        analysis.library.apply(use, call.withOperand(0, cell));
      }
      return cell;
    }

    private void on(Thing receiver) {
      if (!analysis.types.mayBe(receiver, use.owner())) {
        return;
      }
      if (receiver.kind instanceof Thing.Lambda lambda
          && declared.is(ACC_ABSTRACT)
          && lambda.method().equals(use.name())) {
        mayRun(lambda.target());
        callLambda(receiver, lambda, call);
        return;
      }
      if (receiver.kind instanceof Thing.Hosted(Facet facet)
          && analysis.wall.callOut(facet.proxyName(), use.signature(), true, call)) {
        return;
      }
      JavaClass type = program.find(receiver.type);
      JavaMethod target = null;
      if (type != null && (receiver.mayHaveCode() || receiver.kind instanceof Thing.Hosted)) {
        target = declared.isVirtual() ? program.select(type, use.signature()) : declared;
      }
      if (target != null && !analysis.rules.isOpaque(target.owner()) && !target.is(ACC_ABSTRACT)) {
        mayRun(target);
        enter(target, receiver, call);
      } else {
        graph.add(jdkReceivers(), receiver);
      }
    }

    /** With a second method to choose from, the call is a branch on its receiver. */
    private void mayRun(Object target) {
      if (analysis.followsBranches && targets.add(target) && targets.size() == 2) {
        Note note = new Note(call.site, "it decides which %s runs", use);
        graph.flow(call.operands.getFirst(), call.result, Carry.DECISION, note);
        graph.flow(call.operands.getFirst(), call.control, Carry.DECISION, note);
      }
    }
  }

  private void callLambda(Thing receiver, Thing.Lambda lambda, Invocation call) {
    List<Cell> arguments = call.operands.subList(1, call.operands.size());
    Invocation inner = call.lambdas.get(receiver);
    if (inner == null) {
      List<Cell> operands = new ArrayList<>(lambda.captured());
      arguments.forEach(_ -> operands.add(new Cell()));
      Invocation fresh = call.nested(operands, new Cell(), new Cell());
      fresh.onEntry = call.onEntry;
      call.lambdas.put(receiver, fresh);
      graph.later(() -> callTarget(lambda.target(), fresh));
      inner = fresh;
    }
    int captured = lambda.captured().size();
    Note note = new Note(call.site, Note.PASSES + "a lambda");
    for (int i = 0; i < arguments.size() && captured + i < inner.operands.size(); i++) {
      graph.flow(arguments.get(i), inner.operands.get(captured + i), Carry.ALL, note);
    }
    Note back = new Note(call.op == null ? null : call.site, "gets it from a lambda");
    graph.flow(inner.result, call.result, Carry.ALL, back);
    graph.flow(call.operands.getFirst(), call.result, Carry.SELECTION, back);
    graph.flow(inner.raised, call.raised, Carry.THINGS);
  }

  /**
   * Calls a method, or makes an object with a constructor, which is then not among the operands.
   */
  void callTarget(Use target, Invocation call) {
    boolean constructs = target.name().equals("<init>");
    int count = Type.getArgumentCount(target.descriptor());
    if (call.operands.size() != count + (target.hasReceiver() && !constructs ? 1 : 0)) {
      return;
    }
    if (!constructs) {
      invoke(target, call);
      return;
    }
    initialize(target.owner());
    if (!analysis.rules.isValue(target.owner())) {
      graph.add(call.result, analysis.heap.make(target.owner(), true, call.site));
    }
    List<Cell> operands = new ArrayList<>(call.operands);
    operands.addFirst(call.result);
    invoke(target, call.nested(operands, graph.none, call.raised));
  }

  /** Runs a method that is not the JDK's. */
  void enter(JavaMethod method, @Nullable Thing receiver, Invocation call) {
    JavaClass owner = method.owner();
    if (analysis.isProxy(owner) && !method.is(ACC_BRIDGE)) {
      analysis.wall.callOut(owner.name(), method.signature(), receiver != null, call);
      return;
    }
    if (!method.hasBody()) {
      int opcode = receiver == null ? INVOKESTATIC : INVOKEVIRTUAL;
      analysis.library.apply(
          new Use(opcode, owner.name(), method.name(), method.descriptor()), call);
      return;
    }
    Activation callee = analysis.contexts.of(method, receiver, call);
    if (receiver != null) {
      graph.add(callee.value(0), receiver);
    }
    if (call.equals(callee.call) || call.shared.add(callee)) {
      connect(callee, receiver != null, call);
    }
  }

  private void connect(Activation callee, boolean hasReceiver, Invocation call) {
    JavaMethod method = callee.method;
    Note passing = new Note(call.site, Note.PASSES + "%s", method);
    int first = hasReceiver ? 1 : 0;
    if (hasReceiver) {
      graph.flow(call.operands.getFirst(), callee.value(0), Carry.SELECTION, passing);
    }
    if (call.op == null) {
      Type[] types = Type.getArgumentTypes(method.descriptor());
      for (int i = 0; i < types.length; i++) {
        analysis.types.cast(
            call.operands.get(first + i), callee.value(first + i), types[i], passing);
      }
      analysis.slicer.noteUnseenCall(method, call.operands);
    } else {
      for (int i = first; i < call.operands.size(); i++) {
        graph.flow(call.operands.get(i), callee.value(i), Carry.ALL, passing);
      }
    }
    graph.flow(call.control, callee.control, Carry.MARKS, passing);
    graph.flow(callee.thrown, call.raised, Carry.THINGS);
    if (call.onEntry != null) {
      call.onEntry.accept(callee);
    } else {
      Note back = new Note(call.op == null ? null : call.site, "gets it from %s", method);
      graph.flow(callee.result, call.result, Carry.ALL, back);
    }
  }
}

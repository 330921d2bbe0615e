package dev.cleave.partition.leak;

import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Use;
import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;

/** What an {@code invokedynamic} does. */
final class Dynamics {
  private final Analysis analysis;

  Dynamics(Analysis analysis) {
    this.analysis = analysis;
  }

  void link(InvokeDynamicInsnNode dynamic, Invocation call) {
    Graph graph = analysis.graph;
    switch (dynamic.bsm.getOwner()) {
      case "java/lang/invoke/LambdaMetafactory" -> {
        Note note = new Note(call.site, "captures it in a lambda");
        List<Cell> captured = new ArrayList<>();
        for (Cell operand : call.operands) {
          captured.add(new Cell());
          graph.flow(operand, captured.getLast(), Carry.ALL, note);
        }
        Thing.Lambda lambda =
            new Thing.Lambda(
                dynamic.name,
                Use.of((Handle) dynamic.bsmArgs[1]),
                captured,
                dynamic.bsm.getName().equals("altMetafactory"));
        String type = Type.getReturnType(dynamic.desc).getInternalName();
        graph.add(call.result, analysis.heap.make(type, lambda, call.site));
        JavaClass owner = analysis.program.find(lambda.target().owner());
        if (!captured.isEmpty() && (owner == null || analysis.rules.isOpaque(owner))) {
          analysis.slicer.noteBoundReceiver(call.site, captured.getFirst());
        }
      }
      case "java/lang/runtime/ObjectMethods" -> {
        Cell components = new Cell();
        for (Object argument : dynamic.bsmArgs) {
          if (argument instanceof Handle getter) {
            String slot = analysis.heap.field(getter.getOwner(), getter.getName()).slot();
            call.operands.forEach(record -> analysis.heap.load(record, slot, components, null));
          }
        }
        Views views = analysis.views;
        Cell shown =
            dynamic.name.equals("toString") ? views.text(components) : views.equality(components);
        analysis.slicer.noteAnswer(shown);
        graph.flow(
            shown,
            call.result,
            Carry.MARKS,
            new Note(call.site, "the record's %s takes it in", dynamic.name));
      }
      case "java/lang/runtime/SwitchBootstraps" ->
          graph.flow(
              call.operands.getFirst(),
              call.result,
              Carry.MARKS,
              new Note(call.site, "switches on it"));
      case "java/lang/invoke/StringConcatFactory" -> {
        Note note = new Note(call.site, "joins it into a string");
        for (Cell operand : call.operands) {
          graph.flow(analysis.views.text(operand), call.result, Carry.MARKS, note);
        }
      }
      default ->
          analysis.library.apply(
              new Use(INVOKESTATIC, dynamic.bsm.getOwner(), dynamic.name, dynamic.desc), call);
    }
  }
}

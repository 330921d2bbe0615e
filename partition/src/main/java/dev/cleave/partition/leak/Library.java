package dev.cleave.partition.leak;

import dev.cleave.partition.leak.code.Bounds;
import dev.cleave.partition.leak.code.Op;
import dev.cleave.partition.leak.rule.Rule;
import dev.cleave.partition.read.Use;
import java.util.function.Supplier;
import org.objectweb.asm.tree.MethodInsnNode;

/** The methods whose code is not followed: the JDK's, native ones, and those that rules replace. */
final class Library {
  private final Analysis analysis;

  /** The system's properties. */
  final Cell global = new Cell();

  /** What files hold, where writing them is no exit. */
  final Cell disk = new Cell();

  Library(Analysis analysis) {
    this.analysis = analysis;
  }

  void apply(Use use, Invocation call) {
    Rule rule = analysis.rules.of(use);
    analysis.slicer.noteRule(rule, call);
    new RuleCall(analysis, rule, call).apply();
  }

  /** An exception that the JDK or the JVM makes, with the value in its message or as its cause. */
  void raise(String type, Cell quoted, Cell raised, Note note) {
    Thing exception =
        analysis.heap.make(
            type,
            new Thing.Opaque(!type.matches("java/(io/IO|lang/Runtime|lang/)Exception")),
            note.site());
    analysis.graph.add(raised, exception);
    Cell contents = analysis.heap.slot(exception, Thing.ELEMENTS);
    analysis.graph.flow(quoted, contents, Carry.ALL, note);
    analysis.graph.flow(quoted, contents, Carry.DECISION, note);
  }

  /**
   * An index out of range is quoted in its exception. A library is trusted to stay within its own
   * arrays, since no simple test tells its tables from mistakes.
   */
  void checkIndex(Activation in, Op op, int operand, Supplier<Cell> raised) {
    Cell index = in.operand(op, operand);
    if (analysis.isApplication(in.method.owner())) {
      analysis.graph.when(
          index,
          Cell.SECRET,
          () -> {
            if (!Bounds.isBounded(in.body, op.operands().get(operand))) {
              String type =
                  op.instruction() instanceof MethodInsnNode
                      ? "java/lang/IndexOutOfBoundsException"
                      : "java/lang/ArrayIndexOutOfBoundsException";
              Note note =
                  new Note(op.site(), "if it is out of range, the exception quotes it").asVital();
              raise(type, index, raised.get(), note);
              analysis.slicer.noteQuoted(op.site(), operand);
            }
          });
    }
  }
}

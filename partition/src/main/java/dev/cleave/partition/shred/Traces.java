package dev.cleave.partition.shred;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import dev.cleave.partition.closure.Analysis;
import dev.cleave.partition.closure.Point;
import dev.cleave.partition.closure.TypeNode;
import dev.cleave.partition.hint.Need;
import dev.cleave.partition.hint.Trace;
import dev.cleave.partition.read.JavaMethod;
import java.util.List;
import java.util.function.Predicate;

/** Adds to the analysis what traces reached and it did not. */
final class Traces {
  private Traces() {}

  /** The program's own methods come first, since most of the JDK's then follow from them. */
  static void addRoots(Analysis analysis, Trace trace) {
    Point at = analysis.root("a trace reached it");
    List<JavaMethod> executed = trace.methods(analysis.program);
    trace
        .classes(analysis.program)
        .forEach(
            type -> analysis.classes.need(analysis.types.named(type.name()), Need.MEMBERS, at));
    List<Predicate<JavaMethod>> rounds =
        List.of(
            method -> method.owner().isInput() && method.name().startsWith("<"),
            method -> method.owner().isInput() && method.is(ACC_PUBLIC),
            method -> method.owner().isInput(),
            method -> method.name().startsWith("<"),
            _ -> true);
    for (Predicate<JavaMethod> round : rounds) {
      for (JavaMethod method : executed.stream().filter(round).toList()) {
        TypeNode owner = analysis.types.named(method.owner().name());
        boolean missed = !analysis.runs(method);
        if (owner.declaration != null
            && !method.is(ACC_STATIC)
            && method.owner().isConcrete()
            && (missed || (method.isConstructor() && method.owner().isInput()))) {
          analysis.classes.need(owner, Need.INSTANCES, at);
        }
        if (owner.declaration != null && missed) {
          analysis.admit(method);
          analysis.invokeExactly(method, at);
        }
      }
      analysis.solve();
    }
  }
}

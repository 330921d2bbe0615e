package dev.cleave.partition.shred;

import static org.objectweb.asm.Opcodes.ACC_STATIC;

import dev.cleave.partition.closure.Analysis;
import dev.cleave.partition.closure.Value;
import dev.cleave.partition.hint.Need;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import java.util.Optional;
import java.util.function.Predicate;
import org.objectweb.asm.tree.FieldNode;

/** The verdict of the whole-program analysis, of whose methods {@code chosen} may pick fewer. */
record WholeUsage(Analysis analysis, Predicate<JavaMethod> chosen, Predicate<String> hasMembers)
    implements Usage {
  @Override
  public Program program() {
    return analysis.program;
  }

  @Override
  public Need need(String className) {
    Need need = analysis.types.needOf(className);
    return need == Need.NOTHING || hasMembers.test(className) ? need : Need.NAME;
  }

  @Override
  public boolean runs(JavaMethod method) {
    return analysis.runs(method) && chosen.test(method);
  }

  @Override
  public Optional<Value> replacement(JavaMethod method) {
    return analysis.replacement(method);
  }

  /** Without an override, a call would silently run the method that it overrides. */
  @Override
  public boolean isDeclared(JavaMethod method) {
    return analysis.isLinked(method)
        || method.name().equals("<clinit>")
        || (method.isVirtual()
            && method.hasBody()
            && !method.name().equals("finalize")
            && analysis.program.ancestors(method.owner().name()).stream()
                .map(above -> above.method(method.signature()))
                .anyMatch(above -> above != null && analysis.isLinked(above)));
  }

  @Override
  public boolean keeps(JavaClass owner, FieldNode field) {
    return (field.access & ACC_STATIC) == 0
        || owner.isJdk()
        || analysis.types.named(owner.name()).has(Need.INSTANCES)
        || analysis.fields.isUsed(field);
  }
}

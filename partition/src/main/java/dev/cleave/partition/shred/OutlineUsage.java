package dev.cleave.partition.shred;

import static org.objectweb.asm.Opcodes.ACC_ANNOTATION;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import dev.cleave.partition.hint.Need;
import dev.cleave.partition.reach.Reach;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import org.objectweb.asm.tree.FieldNode;

/**
 * The verdict of the analysis that does not look inside the JDK, for an enclave that runs on the
 * host's.
 */
record OutlineUsage(Reach reach) implements Usage {
  @Override
  public Program program() {
    return reach.program();
  }

  @Override
  public Need need(String className) {
    return reach.mentioned().containsKey(className) ? Need.MEMBERS : Need.NOTHING;
  }

  @Override
  public boolean runs(JavaMethod method) {
    return reach.methods().containsKey(method);
  }

  /** Reflection reads an annotation's members, where no instruction does. */
  @Override
  public boolean isDeclared(JavaMethod method) {
    return reach.isLinked(method) || method.owner().is(ACC_ANNOTATION);
  }

  /**
   * Instance fields stay in any case: a library that fills them reflectively would not miss them.
   */
  @Override
  public boolean keeps(JavaClass owner, FieldNode field) {
    return (field.access & ACC_STATIC) == 0
        || !reach.instancesOf(owner.name()).isEmpty()
        || reach.isWhole(owner)
        || reach.usesField(owner, field);
  }
}

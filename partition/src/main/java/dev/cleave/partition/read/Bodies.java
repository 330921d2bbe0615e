package dev.cleave.partition.read;

import static org.objectweb.asm.Opcodes.ACC_NATIVE;

import dev.cleave.boundary.hook.Removed;
import java.util.ArrayList;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.MethodNode;

/** For rewriting a method from scratch. */
public final class Bodies {
  private Bodies() {}

  /** Drops the code and all that points into it. */
  public static void clear(MethodNode method, int maxStack) {
    method.instructions.clear();
    method.tryCatchBlocks = new ArrayList<>();
    method.localVariables = null;
    method.visibleLocalVariableAnnotations = null;
    method.invisibleLocalVariableAnnotations = null;
    method.access &= ~ACC_NATIVE;
    method.maxStack = maxStack;
    method.maxLocals = Type.getArgumentsAndReturnSizes(method.desc) >> 2;
  }

  /** Gives a method the body of one that was left out of the enclave. */
  public static void leaveOut(MethodNode method) {
    clear(method, 1);
    method.visitMethodInsn(
        Opcodes.INVOKESTATIC,
        Type.getInternalName(Removed.class),
        "method",
        "()Ljava/lang/Error;",
        false);
    method.visitInsn(Opcodes.ATHROW);
  }
}

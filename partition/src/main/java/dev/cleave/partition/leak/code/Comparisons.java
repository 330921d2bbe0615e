package dev.cleave.partition.leak.code;

import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ICONST_1;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;

/**
 * The compiler turns an expression such as {@code pin == guess} into branches to a 1 and a 0. In
 * the source it is a value like any other, so it is followed even where branches are not.
 */
public final class Comparisons {
  private Comparisons() {}

  /** The jumps that choose this constant, if it is the outcome of such an expression. */
  public static List<JumpInsnNode> behind(InsnList code, AbstractInsnNode constant) {
    AbstractInsnNode zero = zeroOf(constant);
    if (zero == null) {
      return List.of();
    }
    List<JumpInsnNode> jumps = new ArrayList<>();
    int end = code.indexOf(zero);
    int first = end;
    for (AbstractInsnNode at = zero; at != null; at = at.getPrevious()) {
      if (at instanceof JumpInsnNode jump && jump.getOpcode() != GOTO) {
        int target = code.indexOf(jump.label);
        if (target > end || target < (jumps.isEmpty() ? 0 : first)) {
          break;
        }
        jumps.add(jump);
        first = code.indexOf(jump);
      }
    }
    return jumps;
  }

  private static @Nullable AbstractInsnNode zeroOf(AbstractInsnNode constant) {
    boolean one = constant.getOpcode() == ICONST_1;
    if (!one && constant.getOpcode() != ICONST_0) {
      return null;
    }
    AbstractInsnNode jump = step(constant, one);
    AbstractInsnNode other = jump == null || jump.getOpcode() != GOTO ? null : step(jump, one);
    if (other == null || other.getOpcode() != (one ? ICONST_0 : ICONST_1)) {
      return null;
    }
    return one ? other : constant;
  }

  private static @Nullable AbstractInsnNode step(AbstractInsnNode from, boolean forward) {
    AbstractInsnNode at = from;
    do {
      at = forward ? at.getNext() : at.getPrevious();
    } while (at != null && at.getOpcode() < 0);
    return at;
  }
}

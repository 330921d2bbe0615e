package dev.cleave.partition.leak.code;

import static org.objectweb.asm.Opcodes.ARETURN;
import static org.objectweb.asm.Opcodes.IRETURN;

import dev.cleave.partition.read.Site;
import java.util.List;
import org.objectweb.asm.tree.AbstractInsnNode;

/**
 * An instruction that does more than move a value.
 *
 * @param operands the numbers of the values that it takes, the receiver first
 * @param result the number of the value that it makes
 * @param handlers those that cover it, in the order in which the JVM tries them
 * @param deciders the branches that decide whether it runs, by their instructions' indexes
 */
public record Op(
    Site site, List<Integer> operands, int result, List<Handler> handlers, List<Integer> deciders) {
  /**
   * A {@code catch} or {@code finally}.
   *
   * @param value the number of what it has caught
   */
  public record Handler(String type, int value) {}

  public AbstractInsnNode instruction() {
    return site.instruction();
  }

  public int opcode() {
    return instruction().getOpcode();
  }

  public boolean isReturn() {
    return opcode() >= IRETURN && opcode() <= ARETURN;
  }
}

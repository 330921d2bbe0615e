package dev.cleave.partition.leak.code;

import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.GOTO;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IFNE;
import static org.objectweb.asm.Opcodes.JSR;
import static org.objectweb.asm.Opcodes.RETURN;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.JumpInsnNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;

/** Where a method goes after an instruction, when it runs in an enclave. */
final class Jumps {
  private Jumps() {}

  /** If it does not throw. The list is the caller's to change. */
  static List<AbstractInsnNode> targets(AbstractInsnNode instruction) {
    int opcode = instruction.getOpcode();
    boolean inside = (opcode == IFEQ || opcode == IFNE) && asksIfInside(instruction.getPrevious());
    List<AbstractInsnNode> targets = new ArrayList<>();
    switch (instruction) {
      case JumpInsnNode jump when !inside || opcode == IFNE -> targets.add(jump.label);
      case TableSwitchInsnNode table -> {
        targets.addAll(table.labels);
        targets.add(table.dflt);
      }
      case LookupSwitchInsnNode lookup -> {
        targets.addAll(lookup.labels);
        targets.add(lookup.dflt);
      }
      default -> {}
    }
    boolean goesOn =
        opcode != ATHROW
            && (opcode < GOTO || opcode > RETURN || opcode == JSR)
            && !(inside && opcode == IFNE);
    if (goesOn && instruction.getNext() != null) {
      targets.add(instruction.getNext());
    }
    return targets;
  }

  private static boolean asksIfInside(@Nullable AbstractInsnNode instruction) {
    return instruction instanceof MethodInsnNode call
        && call.name.equals("isInside")
        && call.owner.equals("dev/cleave/Enclave");
  }

  static List<TryCatchBlockNode> handlers(MethodNode code, AbstractInsnNode instruction) {
    InsnList all = code.instructions;
    int at = all.indexOf(instruction);
    return code.tryCatchBlocks.isEmpty()
        ? List.of()
        : code.tryCatchBlocks.stream()
            .filter(block -> all.indexOf(block.start) <= at && at < all.indexOf(block.end))
            .toList();
  }

  /** What {@code Enclave.isInside} does not rule out. */
  static Predicate<AbstractInsnNode> runsInside(MethodNode code) {
    if (Stream.of(code.instructions.toArray()).noneMatch(Jumps::asksIfInside)) {
      return _ -> true;
    }
    Set<AbstractInsnNode> found = new HashSet<>();
    Deque<AbstractInsnNode> todo = new ArrayDeque<>(List.of(code.instructions.getFirst()));
    for (AbstractInsnNode at; (at = todo.poll()) != null; ) {
      if (found.add(at)) {
        todo.addAll(targets(at));
        handlers(code, at).forEach(block -> todo.add(block.handler));
      }
    }
    return found::contains;
  }
}

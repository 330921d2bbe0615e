package dev.cleave.partition.closure;

import java.util.ArrayList;
import java.util.List;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LookupSwitchInsnNode;
import org.objectweb.asm.tree.TableSwitchInsnNode;
import org.objectweb.asm.tree.analysis.Frame;

/** Decides which ways a jump or a switch can go. */
final class Branches {
  private final Classes classes;

  Branches(Classes classes) {
    this.classes = classes;
  }

  /** Pops a conditional jump's operands, and returns whether it is taken, as a boolean. */
  Value taken(int opcode, Frame<Value> frame, Point at) {
    Value last = frame.pop();
    if (opcode == Opcodes.IFNULL || opcode == Opcodes.IFNONNULL) {
      boolean object = classes.isInhabited(last, at);
      return opcode == Opcodes.IFNULL
          ? Value.either(last.isNullable(), object)
          : Value.either(object, last.isNullable());
    }
    boolean two = opcode >= Opcodes.IF_ICMPEQ;
    Value left = two ? frame.pop() : last;
    Value right = two ? last : Value.of(0);
    if (left.isNone() || right.isNone()) {
      return Value.NONE;
    }
    if (opcode >= Opcodes.IF_ACMPEQ) {
      boolean same = canBeSame(left, right);
      boolean different =
          !(left.equals(right)
              && left.isKnown()
              && left.atoms.length + (left.isNullable() ? 1 : 0) == 1
              && left.atoms().stream().noneMatch(atom -> atom.sort == Atom.Sort.TEXT));
      return opcode == Opcodes.IF_ACMPEQ
          ? Value.either(same, different)
          : Value.either(different, same);
    }
    if (left.number().isEmpty() || right.number().isEmpty()) {
      return Value.WORD;
    }
    int order = Integer.compare(left.number().getAsInt(), right.number().getAsInt());
    boolean holds =
        switch (two ? opcode - Opcodes.IF_ICMPEQ + Opcodes.IFEQ : opcode) {
          case Opcodes.IFEQ -> order == 0;
          case Opcodes.IFNE -> order != 0;
          case Opcodes.IFLT -> order < 0;
          case Opcodes.IFGE -> order >= 0;
          case Opcodes.IFGT -> order > 0;
          default -> order <= 0;
        };
    return Value.either(holds, !holds);
  }

  private static boolean canBeSame(Value left, Value right) {
    for (Atom first : left.atoms) {
      for (Atom second : right.atoms) {
        if (first.covers(second)
            || second.covers(first)
            || first.type.isPool()
            || second.type.isPool()
            || (first.sort == Atom.Sort.CONE && second.sort == Atom.Sort.CONE)) {
          return true;
        }
      }
    }
    return left.isNullable() && right.isNullable();
  }

  Value isInstance(Value value, TypeNode type, Point at) {
    return Value.either(
        classes.isInhabited(value.as(type), at),
        value.isNullable()
            || !value.atoms().stream().allMatch(atom -> atom.type.isSubtypeOf(type)));
  }

  static List<LabelNode> cases(AbstractInsnNode instruction, Value key) {
    List<LabelNode> labels = new ArrayList<>();
    int chosen;
    if (instruction instanceof TableSwitchInsnNode table) {
      labels.addAll(table.labels);
      labels.add(table.dflt);
      long offset = (long) key.number().orElse(0) - table.min;
      chosen = offset < 0 || offset >= table.labels.size() ? -1 : (int) offset;
    } else {
      var lookup = (LookupSwitchInsnNode) instruction;
      labels.addAll(lookup.labels);
      labels.add(lookup.dflt);
      chosen = lookup.keys.indexOf(key.number().orElse(0));
    }
    return key.isNone()
        ? List.of()
        : key.number().isEmpty()
            ? labels
            : List.of(chosen < 0 ? labels.getLast() : labels.get(chosen));
  }
}

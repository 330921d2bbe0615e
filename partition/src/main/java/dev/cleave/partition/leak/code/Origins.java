package dev.cleave.partition.leak.code;

import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.NOP;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** Notes, for each instruction, which others can have made its operands. */
final class Origins extends SourceInterpreter {
  final Map<AbstractInsnNode, List<SourceValue>> operands = new HashMap<>();

  /** Each stands for a parameter, and is in no instruction list. */
  final List<AbstractInsnNode> parameters = new ArrayList<>();

  private final boolean keepsMoves;

  /** Under a branch, even a move of a local says something. */
  Origins(boolean keepsMoves) {
    super(ASM9);
    this.keepsMoves = keepsMoves;
  }

  @Override
  public SourceValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
    parameters.add(new InsnNode(NOP));
    return new SourceValue(type.getSize(), parameters.getLast());
  }

  @Override
  public SourceValue newExceptionValue(
      TryCatchBlockNode handler, Frame<SourceValue> frame, Type type) {
    return new SourceValue(1, handler.handler);
  }

  @Override
  public SourceValue newOperation(AbstractInsnNode instruction) {
    operands.put(instruction, List.of());
    return super.newOperation(instruction);
  }

  @Override
  public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
    if (keepsMoves && instruction instanceof VarInsnNode) {
      operands.put(instruction, List.of(value));
      return super.copyOperation(instruction, value);
    }
    return value;
  }

  @Override
  public SourceValue unaryOperation(AbstractInsnNode instruction, SourceValue value) {
    operands.put(instruction, List.of(value));
    return super.unaryOperation(instruction, value);
  }

  @Override
  public SourceValue binaryOperation(
      AbstractInsnNode instruction, SourceValue first, SourceValue second) {
    operands.put(instruction, List.of(first, second));
    return super.binaryOperation(instruction, first, second);
  }

  @Override
  public SourceValue ternaryOperation(
      AbstractInsnNode instruction, SourceValue first, SourceValue second, SourceValue third) {
    operands.put(instruction, List.of(first, second, third));
    return super.ternaryOperation(instruction, first, second, third);
  }

  @Override
  public SourceValue naryOperation(
      AbstractInsnNode instruction, List<? extends SourceValue> values) {
    operands.put(instruction, List.copyOf(values));
    return super.naryOperation(instruction, values);
  }
}

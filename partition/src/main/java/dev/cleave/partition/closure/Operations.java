package dev.cleave.partition.closure;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.ASM9;

import dev.cleave.partition.reach.Instructions;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.IntInsnNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.BasicInterpreter;
import org.objectweb.asm.tree.analysis.BasicValue;

/** What the instructions that touch no member do to values. */
final class Operations extends org.objectweb.asm.tree.analysis.Interpreter<Value> {
  private final BasicInterpreter basic = new BasicInterpreter();
  private final Types types;

  private final Pools pools;

  Operations(Types types, Pools pools) {
    super(ASM9);
    this.pools = pools;
    this.types = types;
  }

  private static Value primitive(@Nullable BasicValue kind) {
    return kind != null && kind.getSize() == 2 ? Value.WIDE : Value.WORD;
  }

  @Override
  public Value newValue(@Nullable Type type) {
    return Value.WORD;
  }

  @Override
  public Value newOperation(AbstractInsnNode instruction) throws AnalyzerException {
    int opcode = instruction.getOpcode();
    if (opcode >= Opcodes.ICONST_M1 && opcode <= Opcodes.ICONST_5) {
      return Value.of(opcode - Opcodes.ICONST_0);
    }
    return instruction instanceof IntInsnNode push
        ? Value.of(push.operand)
        : opcode == ACONST_NULL ? Value.NULL : primitive(basic.newOperation(instruction));
  }

  @Override
  public Value copyOperation(AbstractInsnNode instruction, Value value) {
    return value;
  }

  @Override
  public Value unaryOperation(AbstractInsnNode instruction, Value value) throws AnalyzerException {
    return switch (instruction.getOpcode()) {
      case Opcodes.CHECKCAST -> value.as(types.named(((TypeInsnNode) instruction).desc));
      case Opcodes.NEWARRAY, ANEWARRAY -> Value.of(types.of(arrayType(instruction)).exact);
      default -> primitive(basic.unaryOperation(instruction, null));
    };
  }

  private static Type arrayType(AbstractInsnNode instruction) {
    return Type.getType(
        instruction instanceof TypeInsnNode element
            ? "[" + Type.getObjectType(element.desc).getDescriptor()
            : Instructions.primitiveArray((IntInsnNode) instruction));
  }

  @Override
  public Value binaryOperation(AbstractInsnNode instruction, Value first, Value second)
      throws AnalyzerException {
    int opcode = instruction.getOpcode();
    if (opcode == Opcodes.AALOAD) {
      Value element = Value.NONE;
      for (Atom array : first.atoms) {
        element =
            types.join(
                element,
                types
                    .anyOf(Objects.requireNonNullElse(array.type.component, types.object))
                    .withNull(true));
      }
      return element;
    }
    if (opcode == Opcodes.IAND || opcode == Opcodes.IOR || opcode == Opcodes.IXOR) {
      if (first.isNone() || second.isNone()) {
        return Value.NONE;
      }
      if (first.number().isPresent() && second.number().isPresent()) {
        int a = first.number().getAsInt();
        int b = second.number().getAsInt();
        return Value.of(opcode == Opcodes.IAND ? a & b : opcode == Opcodes.IOR ? a | b : a ^ b);
      }
    }
    return primitive(basic.binaryOperation(instruction, null, null));
  }

  @Override
  public Value ternaryOperation(
      AbstractInsnNode instruction, Value first, Value second, Value third) {
    if (instruction.getOpcode() == Opcodes.AASTORE
        && first.atoms().stream()
            .anyMatch(array -> array.type.component != null && array.type.component.isVague())) {
      pools.escape(third);
    }
    return Value.WORD;
  }

  @Override
  public Value naryOperation(AbstractInsnNode instruction, List<? extends Value> values) {
    return Value.of(types.named(((MultiANewArrayInsnNode) instruction).desc).exact);
  }

  @Override
  public void returnOperation(AbstractInsnNode instruction, Value value, Value expected) {}

  @Override
  public Value merge(Value first, Value second) {
    return types.join(first, second);
  }
}

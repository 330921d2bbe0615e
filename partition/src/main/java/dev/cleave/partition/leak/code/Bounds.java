package dev.cleave.partition.leak.code;

import static org.objectweb.asm.Opcodes.ARRAYLENGTH;
import static org.objectweb.asm.Opcodes.IADD;
import static org.objectweb.asm.Opcodes.IAND;
import static org.objectweb.asm.Opcodes.IDIV;
import static org.objectweb.asm.Opcodes.IFEQ;
import static org.objectweb.asm.Opcodes.IF_ICMPLE;
import static org.objectweb.asm.Opcodes.IMUL;
import static org.objectweb.asm.Opcodes.IOR;
import static org.objectweb.asm.Opcodes.IREM;
import static org.objectweb.asm.Opcodes.ISHL;
import static org.objectweb.asm.Opcodes.ISHR;
import static org.objectweb.asm.Opcodes.ISUB;
import static org.objectweb.asm.Opcodes.IUSHR;
import static org.objectweb.asm.Opcodes.IXOR;
import static org.objectweb.asm.Opcodes.L2I;
import static org.objectweb.asm.Opcodes.LAND;
import static org.objectweb.asm.Opcodes.LREM;
import static org.objectweb.asm.Opcodes.LUSHR;

import java.util.Set;
import org.objectweb.asm.tree.MethodInsnNode;

/**
 * Says whether code has seen to it that an index is in range. If not, an exception may quote it.
 */
public final class Bounds {
  private static final Set<String> BOUNDING =
      Set.of(
          "floorMod",
          "min",
          "clamp",
          "toUnsignedInt",
          "ordinal",
          "nextInt",
          "checkIndex",
          "indexOf",
          "lastIndexOf",
          "start",
          "end",
          "length",
          "size");

  private Bounds() {}

  /** Whether each value that it may be is masked, reduced, or compared with something. */
  public static boolean isBounded(Body body, int index) {
    int value = body.original(index);
    return isCompared(body, value)
        || body.choices(value).stream().allMatch(choice -> isReduced(body, choice, 0));
  }

  private static boolean isCompared(Body body, int value) {
    return body.ops().stream()
        .filter(op -> op.opcode() >= IFEQ && op.opcode() <= IF_ICMPLE)
        .flatMap(op -> op.operands().stream())
        .anyMatch(operand -> body.original(operand) == value);
  }

  private static boolean isReduced(Body body, int value, int depth) {
    Op maker = body.maker(body.original(value));
    if (maker == null || depth > 3) {
      return false;
    }
    return switch (maker.opcode()) {
      case ARRAYLENGTH, IAND, LAND, IREM, LREM, IUSHR, LUSHR -> true;
      case L2I, ISHR, IDIV, IADD, ISUB, IMUL, ISHL, IOR, IXOR ->
          maker.operands().stream()
              .allMatch(
                  operand ->
                      isCompared(body, body.original(operand))
                          || isReduced(body, operand, depth + 1));
      default ->
          body.constant(value).isPresent()
              || (maker.instruction() instanceof MethodInsnNode call
                  && (BOUNDING.contains(call.name)
                      || (call.name.equals("abs")
                          && isReduced(body, maker.operands().getFirst(), depth + 1))));
    };
  }
}

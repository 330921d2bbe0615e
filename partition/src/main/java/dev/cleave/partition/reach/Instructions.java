package dev.cleave.partition.reach;

import static org.objectweb.asm.Opcodes.ANEWARRAY;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;
import static org.objectweb.asm.Opcodes.NEW;

import dev.cleave.partition.read.Site;
import dev.cleave.partition.read.Use;
import java.util.List;
import java.util.Objects;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.MultiANewArrayInsnNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;

/** What each instruction needs, including {@code invokedynamic} and its constants. */
public final class Instructions implements Model {
  private static final String PRIMITIVE_ARRAYS = "    ZCFDBSIJ";

  @Override
  public void onSite(Solver solver, Site site) {
    Reason reason = new Reason.At(site);
    switch (site.instruction()) {
      case MethodInsnNode _, FieldInsnNode _ -> solver.use(site.uses().getFirst(), reason);
      case TypeInsnNode type when type.getOpcode() == NEW -> solver.instantiate(type.desc, reason);
      case TypeInsnNode type when type.getOpcode() == ANEWARRAY ->
          solver.instantiate("[" + Type.getObjectType(type.desc).getDescriptor(), reason);
      case TypeInsnNode type -> {
        solver.mention(Type.getObjectType(type.desc), reason);
        // A class's equals casts to the class itself, and says nothing about its users.
        if (!type.desc.equals(site.method().owner().name())) {
          solver.noteCast(type.desc);
        }
      }
      case org.objectweb.asm.tree.IntInsnNode array when array.getOpcode() == Opcodes.NEWARRAY ->
          solver.instantiate(primitiveArray(array), reason);
      case MultiANewArrayInsnNode array ->
          IntStream.range(0, array.dims)
              .forEach(depth -> solver.instantiate(array.desc.substring(depth), reason));
      case LdcInsnNode load -> constant(solver, load.cst, reason);
      case InvokeDynamicInsnNode dynamic -> dynamic(solver, dynamic, reason);
      default -> {}
    }
  }

  public static String primitiveArray(org.objectweb.asm.tree.IntInsnNode newArray) {
    return "[" + PRIMITIVE_ARRAYS.charAt(newArray.operand);
  }

  private static void dynamic(Solver solver, InvokeDynamicInsnNode dynamic, Reason reason) {
    solver.mention(Type.getMethodType(dynamic.desc), reason);
    constant(solver, dynamic.bsm, reason);
    boolean lambda = dynamic.bsm.getOwner().equals("java/lang/invoke/LambdaMetafactory");
    if (lambda) {
      solver.instantiateLambda(Type.getReturnType(dynamic.desc).getInternalName(), reason);
    }
    for (Object argument : dynamic.bsmArgs) {
      constant(solver, argument, reason);
      if (lambda && argument instanceof Type marker && marker.getSort() == Type.OBJECT) {
        solver.instantiateLambda(marker.getInternalName(), reason);
      }
    }
  }

  private static void constant(Solver solver, Object constant, Reason reason) {
    switch (constant) {
      case Type type -> solver.mention(type, reason);
      case Handle handle -> {
        if (handle.getTag() == H_NEWINVOKESPECIAL) {
          solver.instantiate(handle.getOwner(), reason);
        }
        solver.use(Use.of(handle), reason);
      }
      case ConstantDynamic dynamic -> {
        solver.mention(Type.getType(dynamic.getDescriptor()), reason);
        constant(solver, dynamic.getBootstrapMethod(), reason);
        for (int i = 0; i < dynamic.getBootstrapMethodArgumentCount(); i++) {
          constant(solver, dynamic.getBootstrapMethodArgument(i), reason);
        }
      }
      default -> {}
    }
  }

  /** The verifier may load the classes in a method's handlers and stack map. */
  static void mentionVerified(Solver solver, MethodNode body, Reason reason) {
    for (TryCatchBlockNode handler : body.tryCatchBlocks) {
      if (handler.type != null) {
        solver.mention(handler.type, reason);
      }
    }
    for (AbstractInsnNode instruction : body.instructions) {
      if (instruction instanceof FrameNode frame) {
        Stream.of(frame.local, frame.stack)
            .filter(Objects::nonNull)
            .flatMap(List::stream)
            .filter(String.class::isInstance)
            .forEach(name -> solver.mention(Type.getObjectType((String) name), reason));
      }
    }
  }
}

package dev.cleave.partition.reach;

import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASM9;
import static org.objectweb.asm.Opcodes.GETFIELD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Site;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.WeakHashMap;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.VarInsnNode;
import org.objectweb.asm.tree.analysis.Analyzer;
import org.objectweb.asm.tree.analysis.AnalyzerException;
import org.objectweb.asm.tree.analysis.Frame;
import org.objectweb.asm.tree.analysis.SourceInterpreter;
import org.objectweb.asm.tree.analysis.SourceValue;

/** Says which instructions of a method can have produced an operand, looking through its locals. */
public final class Operands {
  private final Map<MethodNode, @Nullable Frame<SourceValue>[]> analysed = new WeakHashMap<>();

  /**
   * Stands for a parameter. It is in no instruction list. Local 0 of an instance method is this.
   */
  public static final class Parameter extends VarInsnNode {
    Parameter(int local) {
      super(ALOAD, local);
    }

    /** Its index among the method's operands, counting the receiver. */
    int operandOf(JavaMethod method) {
      int operand = 0;
      while (Calls.localOf(method, operand) < var) {
        operand++;
      }
      return operand;
    }
  }

  /** The sources of the operand that lies {@code depth} below the top of the stack. */
  public Set<AbstractInsnNode> sources(Site site, int depth) {
    Frame<SourceValue> frame =
        analysed
            .computeIfAbsent(site.body(), _ -> analyse(site))[
            site.body().instructions.indexOf(site.instruction())];
    return frame == null ? Set.of() : frame.getStack(frame.getStackSize() - 1 - depth).insns;
  }

  /** The sources of a call's argument, not counting the receiver. */
  public Set<AbstractInsnNode> argument(Site site, int index) {
    return sources(
        site, Type.getArgumentCount(((MethodInsnNode) site.instruction()).desc) - 1 - index);
  }

  /** The constants that a call's argument can be, or nothing if it can be anything else. */
  public <T> Optional<List<T>> constants(Site site, int index, Class<T> kind) {
    if (!(site.instruction() instanceof MethodInsnNode)) {
      return Optional.empty();
    }
    List<T> constants = new ArrayList<>();
    for (AbstractInsnNode source : argument(site, index)) {
      if (!(source instanceof LdcInsnNode load && kind.isInstance(load.cst))) {
        return Optional.empty();
      }
      constants.add(kind.cast(load.cst));
    }
    constants.sort(Comparator.comparing(String::valueOf));
    return Optional.of(constants);
  }

  /** The declared class of what a source yields, or the class that a literal names. */
  public static Optional<String> typeOf(AbstractInsnNode source, JavaMethod in) {
    return switch (source) {
      case Parameter given when given.var == 0 && !in.is(ACC_STATIC) ->
          Optional.of(in.owner().name());
      case Parameter given ->
          Optional.of(
              Type.getArgumentTypes(in.descriptor())[
                  given.operandOf(in) - (in.is(ACC_STATIC) ? 0 : 1)]
                  .getInternalName());
      case TypeInsnNode type -> Optional.of(type.desc);
      case FieldInsnNode field -> Optional.of(Type.getType(field.desc).getInternalName());
      case MethodInsnNode call -> Optional.of(Type.getReturnType(call.desc).getInternalName());
      case LdcInsnNode load when load.cst instanceof Type literal ->
          Optional.of(literal.getInternalName());
      default -> Optional.empty();
    };
  }

  /** Whether a call or field access is certainly on {@code this}. */
  public boolean isOnThis(Site site) {
    int depth =
        switch (site.instruction()) {
          case MethodInsnNode call when call.getOpcode() != INVOKESTATIC ->
              Type.getArgumentCount(call.desc);
          case FieldInsnNode field when field.getOpcode() >= GETFIELD ->
              field.getOpcode() - GETFIELD;
          case InvokeDynamicInsnNode dynamic -> Type.getArgumentCount(dynamic.desc) - 1;
          default -> -1;
        };
    return depth >= 0
        && !site.method().is(ACC_STATIC)
        && sources(site, depth).stream()
            .allMatch(source -> source instanceof Parameter self && self.var == 0);
  }

  private static @Nullable Frame<SourceValue>[] analyse(Site site) {
    try {
      return new Analyzer<>(new Origins()).analyze(site.method().owner().name(), site.body());
    } catch (AnalyzerException e) {
      throw new BuildFailure(
          site.method().place(), "this method's code is not valid", "Compile it again.");
    }
  }

  private static final class Origins extends SourceInterpreter {
    Origins() {
      super(ASM9);
    }

    @Override
    public SourceValue newParameterValue(boolean isInstanceMethod, int local, Type type) {
      return new SourceValue(type.getSize(), new Parameter(local));
    }

    @Override
    public SourceValue newExceptionValue(
        TryCatchBlockNode handler, Frame<SourceValue> frame, Type type) {
      return new SourceValue(1, handler.handler);
    }

    @Override
    public SourceValue copyOperation(AbstractInsnNode instruction, SourceValue value) {
      return value;
    }
  }
}

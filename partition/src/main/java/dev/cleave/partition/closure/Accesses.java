package dev.cleave.partition.closure;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_VARARGS;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.PUTFIELD;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import dev.cleave.partition.hint.Need;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Stream;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.FieldInsnNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TypeInsnNode;
import org.objectweb.asm.tree.analysis.Frame;

/** Runs the instructions that use a member or make an object. */
final class Accesses {
  private final Analysis analysis;
  private final Map<MethodInsnNode, Optional<JavaMethod>> resolved = new HashMap<>();

  Accesses(Analysis analysis) {
    this.analysis = analysis;
  }

  /**
   * Returns whether the instruction can complete so far. It leaves the stack right in either case.
   */
  boolean run(AbstractInsnNode instruction, Frame<Value> frame, Point at) {
    return switch (instruction) {
      case FieldInsnNode field -> field(field, frame, at);
      case MethodInsnNode call ->
          push(
              frame,
              Type.getReturnType(call.desc),
              call(
                  call,
                  pop(
                      frame,
                      Type.getArgumentCount(call.desc)
                          + (call.getOpcode() == INVOKESTATIC ? 0 : 1)),
                  at));
      case InvokeDynamicInsnNode call ->
          push(
              frame,
              Type.getReturnType(call.desc),
              analysis.dynamic.call(call, pop(frame, Type.getArgumentCount(call.desc)), at));
      default -> make(analysis.types.named(((TypeInsnNode) instruction).desc), frame, at);
    };
  }

  private static List<Value> pop(Frame<Value> frame, int count) {
    Value[] operands = new Value[count];
    for (int i = count - 1; i >= 0; i--) {
      operands[i] = frame.pop();
    }
    return Arrays.asList(operands);
  }

  private static boolean push(Frame<Value> frame, Type type, Value value) {
    if (type.getSize() > 0) {
      frame.push(type.getSize() == 2 ? Value.WIDE : value);
    }
    return !value.isNone();
  }

  private boolean make(TypeNode type, Frame<Value> frame, Point at) {
    analysis.classes.need(type, Need.NAME, at);
    boolean possible = type.declaration != null;
    for (Feature feature : analysis.features) {
      possible = possible && feature.mayMake(type, at);
    }
    if (possible && analysis.canConstruct(requireNonNull(type.declaration))) {
      analysis.classes.need(type, Need.INSTANCES, at);
    }
    frame.push(possible ? Value.of(type.exact) : Value.NONE);
    return possible;
  }

  private boolean field(FieldInsnNode access, Frame<Value> frame, Point at) {
    int opcode = access.getOpcode();
    Value stored = opcode == PUTFIELD || opcode == PUTSTATIC ? frame.pop() : null;
    boolean hasObject = opcode <= PUTSTATIC || analysis.classes.isInhabited(frame.pop(), at);
    analysis.classes.need(analysis.types.named(access.owner), Need.MEMBERS, at);
    Fields.Found field = analysis.fields.resolve(access).orElse(null);
    if (field != null && opcode <= PUTSTATIC) {
      analysis.classes.need(field.owner(), Need.INITIALIZED, at);
    }
    if (stored == null) {
      return push(
          frame,
          Type.getType(access.desc),
          field != null && hasObject ? field.cell().read(at) : Value.NONE);
    }
    if (field != null && hasObject) {
      field.cell().add(stored, analysis);
    }
    return hasObject;
  }

  /** Most often a call runs again only because some local variable has grown. */
  private Value call(MethodInsnNode call, List<Value> operands, Point at) {
    if (!operands.equals(at.operands)) {
      at.operands = operands;
      at.result = callAfresh(call, operands, at);
    }
    return at.result;
  }

  private Value callAfresh(MethodInsnNode call, List<Value> operands, Point at) {
    TypeNode owner = analysis.types.named(call.owner);
    analysis.classes.need(owner, Need.MEMBERS, at);
    JavaMethod callee = resolved.computeIfAbsent(call, _ -> resolve(owner, call)).orElse(null);
    if (callee == null || !requireNonNull(at.routine).isPruned()) {
      // The verifier may load these.
      analysis.classes.mention(Type.getMethodType(call.desc), at);
    }
    if (callee == null || analysis.isCut(at, call)) {
      return Value.NONE;
    }
    Value result;
    if (isPolymorphic(callee)) {
      analysis.link(callee, at);
      analysis.classes.mention(Type.getMethodType(call.desc), at);
      operands
          .subList(
              callee.owner().name().endsWith("VarHandle") ? Math.min(2, operands.size()) : 1,
              operands.size())
          .forEach(analysis.pools::escape);
      result = analysis.types.any(Type.getReturnType(call.desc));
    } else {
      result =
          analysis.dispatch.call(at, owner, callee, call.getOpcode() != INVOKESPECIAL, operands);
    }
    for (Feature.CallModel model : analysis.modelsOf(callee)) {
      result = model.apply(new Invocation(at, callee, call.desc, operands), result);
    }
    return result;
  }

  private Optional<JavaMethod> resolve(TypeNode owner, MethodInsnNode call) {
    JavaClass declaration = owner.declaration;
    if (declaration == null && !owner.isArray()) {
      return Optional.empty();
    }
    return Optional.ofNullable(analysis.program.resolve(call.owner, call.name + call.desc))
        .or(
            () ->
                Stream.ofNullable(declaration)
                    .flatMap(type -> type.methods().stream())
                    .filter(method -> method.name().equals(call.name) && isPolymorphic(method))
                    .findFirst());
  }

  private static boolean isPolymorphic(JavaMethod method) {
    return method.is(ACC_NATIVE)
        && method.is(ACC_VARARGS)
        && method.owner().packageName().equals("java/lang/invoke");
  }

  /**
   * Catching loads the classes of all handlers. The verifier, which spares most of the JDK, may
   * load any that the code names.
   */
  void mentionVerified(Routine routine, Point at) {
    MethodNode body = requireNonNull(routine.body);
    Stream<Object> named =
        body.tryCatchBlocks.stream().flatMap(handler -> Stream.<Object>ofNullable(handler.type));
    if (routine.method.owner().isVerified()) {
      named = Stream.concat(named, Arrays.stream(routine.code).flatMap(Accesses::named));
    }
    named.forEach(
        name ->
            analysis.classes.mention(
                name instanceof Type type
                    ? type
                    : name instanceof String text ? Type.getObjectType(text) : Type.VOID_TYPE,
                at));
  }

  private static Stream<Object> named(AbstractInsnNode instruction) {
    return switch (instruction) {
      case FrameNode frame ->
          Stream.of(frame.local, frame.stack).filter(Objects::nonNull).flatMap(List::stream);
      case FieldInsnNode field -> Stream.of(field.owner, Type.getType(field.desc));
      case MethodInsnNode call -> Stream.of(call.owner, Type.getType(call.desc));
      case InvokeDynamicInsnNode call -> Stream.of(Type.getType(call.desc));
      case TypeInsnNode type -> Stream.of(type.desc);
      default -> Stream.empty();
    };
  }
}

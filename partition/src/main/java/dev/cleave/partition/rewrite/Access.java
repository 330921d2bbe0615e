package dev.cleave.partition.rewrite;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.H_GETFIELD;
import static org.objectweb.asm.Opcodes.H_INVOKEINTERFACE;
import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.H_INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.H_NEWINVOKESPECIAL;
import static org.objectweb.asm.Opcodes.H_PUTFIELD;

import dev.cleave.boundary.codec.Members;
import dev.cleave.partition.crossing.Slot;
import dev.cleave.partition.crossing.TypeUse;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Use;
import java.lang.invoke.MethodHandle;
import java.util.ArrayList;
import java.util.List;
import java.util.function.IntConsumer;
import java.util.stream.IntStream;
import org.objectweb.asm.ConstantDynamic;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.Method;

/**
 * Uses a member from generated code: by a plain instruction where the member and its types are
 * public, and otherwise through a constant method handle from {@link Members}.
 */
final class Access {
  private static final Handle BOOTSTRAP =
      new Handle(
          H_INVOKESTATIC,
          Type.getInternalName(Members.class),
          "handle",
          Code.methodOf(Members.class, "handle").getDescriptor(),
          false);

  private final Program program;

  Access(Program program) {
    this.program = program;
  }

  /**
   * Calls a method or constructor. {@code operand} pushes each operand by index, the receiver
   * first.
   */
  void call(Code code, JavaClass holder, JavaMethod method, IntConsumer operand) {
    Type owner = Type.getObjectType(holder.name());
    int kind =
        method.isConstructor()
            ? H_NEWINVOKESPECIAL
            : method.is(ACC_STATIC)
                ? H_INVOKESTATIC
                : holder.is(ACC_INTERFACE) ? H_INVOKEINTERFACE : H_INVOKEVIRTUAL;
    List<Type> operands = new ArrayList<>(List.of(Type.getArgumentTypes(method.descriptor())));
    if (kind == H_INVOKEVIRTUAL || kind == H_INVOKEINTERFACE) {
      operands.addFirst(owner);
    }
    if (!method.is(ACC_PUBLIC) || !isPublic(owner) || !operands.stream().allMatch(this::isPublic)) {
      Type result = method.isConstructor() ? owner : Type.getReturnType(method.descriptor());
      throughHandle(
          code,
          new Handle(kind, holder.name(), method.name(), method.descriptor(), false),
          operands,
          result,
          operand);
      return;
    }
    if (method.isConstructor()) {
      code.newInstance(owner);
      code.dup();
    }
    for (int i = 0; i < operands.size(); i++) {
      operand.accept(i);
      if (TypeUse.isReference(operands.get(i))) {
        code.checkCast(operands.get(i));
      }
    }
    int opcode = Use.of(new Handle(kind, "", "", "", false)).opcode();
    code.visitMethodInsn(
        opcode, holder.name(), method.name(), method.descriptor(), holder.is(ACC_INTERFACE));
  }

  void get(Code code, Slot slot, Runnable object) {
    if (slot.isGetter()) {
      JavaMethod getter =
          requireNonNull(
              program.resolve(slot.owner(), slot.name() + "()" + slot.type().getDescriptor()));
      call(code, program.get(slot.owner()), getter, _ -> object.run());
    } else {
      throughHandle(
          code, field(H_GETFIELD, slot), List.of(Generated.OBJECT), slot.type(), _ -> object.run());
    }
  }

  void put(Code code, Slot slot, Runnable object, Runnable value) {
    throughHandle(
        code,
        field(H_PUTFIELD, slot),
        List.of(Generated.OBJECT, slot.type()),
        Type.VOID_TYPE,
        i -> (i == 0 ? object : value).run());
  }

  /** Throws unless the value on the stack, which stays there, is of a type. */
  void requireType(Code code, Type type) {
    if (!TypeUse.isReference(type) || type.equals(Generated.OBJECT)) {
      return;
    }
    if (isPublic(type)) {
      code.checkCast(type);
    } else {
      code.visitLdcInsn(constant(Members.CAST, type.getInternalName(), "", "()V"));
      code.swap();
      code.invokeVirtual(
          Type.getType(MethodHandle.class),
          new Method("invokeExact", Generated.OBJECT, new Type[] {Generated.OBJECT}));
    }
  }

  void allocate(Code code, String className) {
    code.visitLdcInsn(constant(Members.ALLOCATE, className, "", "()V"));
    code.invokeVirtual(
        Type.getType(MethodHandle.class), new Method("invokeExact", Generated.OBJECT, new Type[0]));
  }

  private static Handle field(int kind, Slot slot) {
    return new Handle(kind, slot.owner(), slot.name(), "()" + slot.type().getDescriptor(), false);
  }

  private static void throughHandle(
      Code code, Handle member, List<Type> operands, Type result, IntConsumer operand) {
    code.visitLdcInsn(
        constant(member.getTag(), member.getOwner(), member.getName(), member.getDesc()));
    IntStream.range(0, operands.size()).forEach(operand);
    code.invokeVirtual(
        Type.getType(MethodHandle.class),
        new Method(
            "invokeExact",
            Code.erase(result),
            operands.stream().map(Code::erase).toArray(Type[]::new)));
  }

  private static ConstantDynamic constant(int kind, String owner, String name, String descriptor) {
    return new ConstantDynamic(
        "handle",
        MethodHandle.class.descriptorString(),
        BOOTSTRAP,
        kind,
        owner.replace('/', '.'),
        name,
        descriptor);
  }

  private boolean isPublic(Type type) {
    Type element = type.getSort() == Type.ARRAY ? type.getElementType() : type;
    JavaClass found =
        element.getSort() == Type.OBJECT ? program.find(element.getInternalName()) : null;
    return found == null || found.is(ACC_PUBLIC);
  }
}

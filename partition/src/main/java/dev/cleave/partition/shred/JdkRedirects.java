package dev.cleave.partition.shred;

import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import dev.cleave.boundary.inside.Shutdown;
import dev.cleave.boundary.inside.Threads;
import dev.cleave.enclave.hook.Callers;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Label;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * The build sends calls that end the program or start a thread to the runtime. For a jar that must
 * stay as it is, this has the JDK's methods do so instead.
 */
final class JdkRedirects {
  private static final String SHUTDOWN = Type.getInternalName(Shutdown.class);
  private static final String THREADS = Type.getInternalName(Threads.class);
  private static final Set<String> RUNTIME = Set.of(SHUTDOWN, THREADS);

  private JdkRedirects() {}

  /** Whether a class differs from its original in such calls alone. */
  static boolean explain(JavaClass original, JavaClass changed) {
    ClassNode before = original.copy();
    ClassNode after = changed.copy();
    byte[] expected = JavaClass.bytesOf(before);
    for (int m = 0; m < Math.min(before.methods.size(), after.methods.size()); m++) {
      AbstractInsnNode[] was = before.methods.get(m).instructions.toArray();
      AbstractInsnNode[] is = after.methods.get(m).instructions.toArray();
      for (int i = 0; was.length == is.length && i < is.length; i++) {
        if (isRedirected(is[i])
            && (was[i] instanceof MethodInsnNode || was[i] instanceof InvokeDynamicInsnNode)) {
          before.methods.get(m).instructions.remove(was[i]);
          after.methods.get(m).instructions.set(is[i], was[i]);
        }
      }
    }
    return Arrays.equals(expected, JavaClass.bytesOf(after));
  }

  private static boolean isRedirected(AbstractInsnNode instruction) {
    return (instruction instanceof MethodInsnNode call && RUNTIME.contains(call.owner))
        || (instruction instanceof InvokeDynamicInsnNode dynamic
            && Stream.of(dynamic.bsmArgs)
                .anyMatch(
                    argument ->
                        argument instanceof Handle handle && RUNTIME.contains(handle.getOwner())));
  }

  /** The JDK's classes that change. */
  static List<JavaClass> apply(Program program) {
    return List.of(
        redirect(program.get("java/lang/System"), program.get(SHUTDOWN)),
        redirect(program.get("java/lang/Runtime"), program.get(SHUTDOWN)),
        redirect(program.get("java/lang/Thread"), program.get(THREADS)));
  }

  /** The runtime's version of a method has its name, and takes the receiver first. */
  private static JavaClass redirect(JavaClass type, JavaClass runtime) {
    ClassNode node = type.copy();
    for (MethodNode method : node.methods) {
      List<Type> arguments = new ArrayList<>(List.of(Type.getArgumentTypes(method.desc)));
      if ((method.access & ACC_STATIC) == 0) {
        arguments.addFirst(Type.getObjectType(type.name()));
      }
      JavaMethod version =
          runtime.method(
              method.name
                  + Type.getMethodDescriptor(
                      Type.getReturnType(method.desc), arguments.toArray(Type[]::new)));
      if (version != null && version.is(Opcodes.ACC_PUBLIC)) {
        divert(method, arguments, version);
      }
    }
    return type.rewritten(node);
  }

  private static void divert(MethodNode method, List<Type> arguments, JavaMethod to) {
    MethodNode first = new MethodNode();
    Label unchanged = new Label();
    first.visitMethodInsn(
        INVOKESTATIC, Type.getInternalName(Callers.class), "isProgram", "()Z", false);
    first.visitJumpInsn(Opcodes.IFEQ, unchanged);
    int slot = 0;
    for (Type argument : arguments) {
      first.visitVarInsn(argument.getOpcode(Opcodes.ILOAD), slot);
      slot += argument.getSize();
    }
    first.visitMethodInsn(INVOKESTATIC, to.owner().name(), to.name(), to.descriptor(), false);
    first.visitInsn(Type.getReturnType(method.desc).getOpcode(Opcodes.IRETURN));
    first.visitLabel(unchanged);
    first.visitFrame(Opcodes.F_SAME, 0, null, 0, null);
    // The old code may start with a frame of its own, and two cannot share a place.
    first.visitInsn(Opcodes.NOP);
    method.instructions.insert(first.instructions);
    method.maxStack = Math.max(Math.max(1, slot), method.maxStack);
  }
}

package dev.cleave.partition.count;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.DOUBLE;
import static org.objectweb.asm.Opcodes.F_NEW;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.IRETURN;
import static org.objectweb.asm.Opcodes.LONG;
import static org.objectweb.asm.Opcodes.RETURN;
import static org.objectweb.asm.Opcodes.TOP;
import static org.objectweb.asm.Opcodes.V1_6;

import dev.cleave.partition.hint.Trace;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Program;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassTooLargeException;
import org.objectweb.asm.MethodTooLargeException;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LabelNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.TryCatchBlockNode;
import org.objectweb.asm.tree.VarInsnNode;

/** Has each method of a class tell the {@link Counter} when it starts and ends. */
final class CountedClass {
  private static final String COUNTER = Type.getInternalName(Counter.class);

  private CountedClass() {}

  /** Adds each method's number to {@code names}. A class with no room for more is left as it is. */
  static byte[] of(JavaClass type, int number, Map<Long, String> names) {
    ClassNode node = new ClassNode();
    new ClassReader(type.bytes()).accept(node, ClassReader.EXPAND_FRAMES);
    long next = (long) number << Counter.METHOD_BITS;
    for (MethodNode method : node.methods) {
      if (method.instructions.size() > 0) {
        names.put(next, Trace.nameOf(requireNonNull(type.method(method.name + method.desc))));
        instrument(method, next++, (node.version & 0xffff) >= V1_6);
      }
    }
    try {
      return JavaClass.bytesOf(node);
    } catch (MethodTooLargeException | ClassTooLargeException e) {
      return type.bytes();
    }
  }

  private static void instrument(MethodNode method, long number, boolean hasFrames) {
    int caller = method.maxLocals++;
    method.maxStack += 3;
    InsnList code = method.instructions;
    for (AbstractInsnNode at : code.toArray()) {
      if (at instanceof FrameNode frame) {
        frame.local = withCaller(frame.local, caller);
      } else if (at.getOpcode() >= IRETURN && at.getOpcode() <= RETURN) {
        code.insertBefore(at, leave(caller));
      }
    }
    for (LabelNode handler :
        method.tryCatchBlocks.stream().map(block -> block.handler).distinct().toList()) {
      AbstractInsnNode first = handler;
      while (first.getOpcode() < 0) {
        first = first.getNext();
      }
      code.insertBefore(first, new VarInsnNode(ALOAD, caller));
      code.insertBefore(first, new LdcInsnNode(number));
      code.insertBefore(first, call("resume", "(Ljava/lang/Object;J)V"));
    }
    LabelNode start = new LabelNode();
    code.insert(start);
    code.insertBefore(start, new LdcInsnNode(number));
    code.insertBefore(start, call("enter", "(J)Ljava/lang/Object;"));
    code.insertBefore(start, new VarInsnNode(ASTORE, caller));
    // The verifier allows no handler around a constructor's call of super.
    if (!method.name.equals("<init>")) {
      LabelNode end = new LabelNode();
      code.add(end);
      if (hasFrames) {
        Object[] locals = withCaller(List.of(), caller).toArray();
        code.add(new FrameNode(F_NEW, locals.length, locals, 1, new Object[] {Program.THROWABLE}));
      }
      code.add(leave(caller));
      code.add(new InsnNode(ATHROW));
      method.tryCatchBlocks.add(new TryCatchBlockNode(start, end, end, null));
    }
  }

  private static List<Object> withCaller(List<Object> locals, int slot) {
    List<Object> all = new ArrayList<>(locals);
    int used =
        locals.stream().mapToInt(type -> LONG.equals(type) || DOUBLE.equals(type) ? 2 : 1).sum();
    all.addAll(Collections.nCopies(slot - used, TOP));
    all.add(Program.OBJECT);
    return all;
  }

  private static InsnList leave(int caller) {
    InsnList code = new InsnList();
    code.add(new VarInsnNode(ALOAD, caller));
    code.add(call("leave", "(Ljava/lang/Object;)V"));
    return code;
  }

  private static MethodInsnNode call(String name, String descriptor) {
    return new MethodInsnNode(INVOKESTATIC, COUNTER, name, descriptor);
  }
}

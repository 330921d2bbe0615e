package dev.cleave.partition.track;

import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.ASTORE;
import static org.objectweb.asm.Opcodes.ICONST_0;
import static org.objectweb.asm.Opcodes.ILOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;
import static org.objectweb.asm.Opcodes.IOR;
import static org.objectweb.asm.Opcodes.ISTORE;

import dev.cleave.boundary.track.Taint;
import dev.cleave.boundary.track.Tracker;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.FrameNode;
import org.objectweb.asm.tree.InsnList;
import org.objectweb.asm.tree.InsnNode;
import org.objectweb.asm.tree.LdcInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/**
 * The locals that instrumentation adds to a method, and the instructions that use them. Each word
 * of the locals and of the stack has an int for its tag. No branch is added, so stack maps only
 * grow.
 */
final class Shadows {
  private final int locals;
  private final int firstStack;
  private final int firstSpare;
  private final int tracker;
  private int nextTemporary;
  private int mostLocals;

  /** The instructions for before or after one of the method's own. */
  private InsnList code = new InsnList();

  /** {@code spares} are further ints that live across branches. */
  Shadows(MethodNode method, int spares) {
    locals = method.maxLocals;
    firstStack = 2 * locals;
    firstSpare = firstStack + method.maxStack;
    tracker = firstSpare + spares;
    mostLocals = tracker + 1;
    nextTemporary = mostLocals;
  }

  int ofLocal(int local) {
    return locals + local;
  }

  int ofStack(int word) {
    return firstStack + word;
  }

  int spare(int number) {
    return firstSpare + number;
  }

  int mostLocals() {
    return mostLocals;
  }

  /** It lives until {@link #forgetTemporaries}. */
  int temporary(Type type) {
    int local = nextTemporary;
    nextTemporary += type.getSize();
    mostLocals = Math.max(mostLocals, nextTemporary);
    return local;
  }

  void forgetTemporaries() {
    nextTemporary = tracker + 1;
  }

  InsnList take() {
    InsnList taken = code;
    code = new InsnList();
    return taken;
  }

  void initialize() {
    for (int local = locals; local < tracker; local++) {
      set(local, 0);
    }
    code.add(call(Tracker.class, "current"));
    code.add(new VarInsnNode(ASTORE, tracker));
  }

  void extend(FrameNode frame) {
    List<Object> types = new ArrayList<>(frame.local);
    int words = 0;
    for (Object type : types) {
      words += type.equals(Opcodes.LONG) || type.equals(Opcodes.DOUBLE) ? 2 : 1;
    }
    types.addAll(Collections.nCopies(locals - words, Opcodes.TOP));
    types.addAll(Collections.nCopies(tracker - locals, Opcodes.INTEGER));
    types.add(Type.getInternalName(Tracker.class));
    frame.local = types;
  }

  Shadows op(int opcode) {
    code.add(new InsnNode(opcode));
    return this;
  }

  Shadows push(Object constant) {
    code.add(
        constant instanceof Integer small && small >= 0 && small <= 5
            ? new InsnNode(ICONST_0 + small)
            : new LdcInsnNode(constant));
    return this;
  }

  Shadows load(int tag) {
    return load(Type.INT_TYPE, tag);
  }

  Shadows load(Type type, int local) {
    code.add(new VarInsnNode(type.getOpcode(ILOAD), local));
    return this;
  }

  Shadows store(int tag) {
    return store(Type.INT_TYPE, tag);
  }

  Shadows store(Type type, int local) {
    code.add(new VarInsnNode(type.getOpcode(ISTORE), local));
    return this;
  }

  /** Adds a tag to the one on the stack. */
  Shadows or(int tag) {
    return load(tag).op(IOR);
  }

  void set(int tag, int value) {
    push(value).store(tag);
  }

  void copy(int from, int to) {
    if (from != to) {
      load(from).store(to);
    }
  }

  Shadows taint(String method) {
    code.add(call(Taint.class, method));
    return this;
  }

  /** Pushes the thread's tracker, for {@link #track}. */
  Shadows tracker() {
    code.add(new VarInsnNode(ALOAD, tracker));
    return this;
  }

  Shadows track(String method) {
    code.add(call(Tracker.class, method));
    return this;
  }

  private static MethodInsnNode call(Class<?> owner, String name) {
    java.lang.reflect.Method method =
        Stream.of(owner.getMethods())
            .filter(found -> found.getName().equals(name))
            .findFirst()
            .orElseThrow();
    return new MethodInsnNode(
        (method.getModifiers() & ACC_STATIC) != 0 ? INVOKESTATIC : INVOKEVIRTUAL,
        Type.getInternalName(owner),
        name,
        Type.getMethodDescriptor(method));
  }
}

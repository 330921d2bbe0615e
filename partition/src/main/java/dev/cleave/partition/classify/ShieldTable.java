package dev.cleave.partition.classify;

import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.F_SAME;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import dev.cleave.partition.classify.Shields.Attachment;
import dev.cleave.partition.read.Bodies;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.shield.internal.Attachments;
import java.util.List;
import java.util.function.BiConsumer;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Label;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.GeneratorAdapter;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Writes the enclave's version of {@link Attachments}. */
final class ShieldTable {
  private ShieldTable() {}

  static JavaClass write(JavaClass original, List<Attachment> all) {
    ClassNode node = original.copy();
    for (MethodNode method : node.methods) {
      switch (method.name) {
        case "parameters" ->
            choose(
                method,
                1,
                all,
                (code, one) -> code.push(one.method().map(Shields::parametersOf).orElse("")));
        case "create" ->
            choose(
                method,
                0,
                all.stream().filter(Attachment::needsObject).toList(),
                ShieldTable::create);
        case "call" ->
            choose(
                method,
                0,
                all.stream().filter(one -> one.method().isPresent()).toList(),
                ShieldTable::call);
        default -> {}
      }
    }
    ClassWriter writer = new ClassWriter(ClassWriter.COMPUTE_MAXS);
    node.accept(writer);
    return new JavaClass(original.origin(), writer.toByteArray());
  }

  /** Returns what {@code value} pushes for the attachment that the key names, or else null. */
  private static void choose(
      MethodNode method,
      int key,
      List<Attachment> attachments,
      BiConsumer<GeneratorAdapter, Attachment> value) {
    Bodies.clear(method, 0);
    GeneratorAdapter code = new GeneratorAdapter(method, method.access, method.name, method.desc);
    for (Attachment one : attachments) {
      Label next = code.newLabel();
      code.push(Attachments.key(one.shield().toString(), one.name()));
      code.loadArg(key);
      code.invokeVirtual(Type.getType(String.class), Method.getMethod("boolean equals(Object)"));
      code.ifZCmp(GeneratorAdapter.EQ, next);
      value.accept(code, one);
      code.returnValue();
      code.mark(next);
      method.visitFrame(F_SAME, 0, null, 0, null);
    }
    code.visitInsn(ACONST_NULL);
    code.returnValue();
  }

  private static void create(GeneratorAdapter code, Attachment one) {
    Type type = Type.getObjectType(one.wrapped().name());
    code.newInstance(type);
    code.dup();
    code.invokeConstructor(type, Method.getMethod("void <init>()"));
  }

  private static void call(GeneratorAdapter code, Attachment one) {
    JavaMethod method = one.method().orElseThrow();
    if (one.needsObject()) {
      code.loadArg(1);
      code.checkCast(Type.getObjectType(one.wrapped().name()));
    }
    Type[] parameters = Type.getArgumentTypes(method.descriptor());
    for (int i = 0; i < parameters.length; i++) {
      code.loadArg(2);
      code.push(i);
      code.arrayLoad(Type.getType(Object.class));
      code.unbox(parameters[i]);
    }
    code.visitMethodInsn(
        method.is(ACC_STATIC) ? INVOKESTATIC : INVOKEVIRTUAL,
        one.wrapped().name(),
        method.name(),
        method.descriptor(),
        one.wrapped().is(ACC_INTERFACE));
    code.valueOf(Type.getReturnType(method.descriptor()));
  }
}

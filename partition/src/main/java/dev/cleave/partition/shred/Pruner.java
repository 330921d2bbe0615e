package dev.cleave.partition.shred;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ASM9;

import dev.cleave.partition.closure.Value;
import dev.cleave.partition.hint.Need;
import dev.cleave.partition.read.Bodies;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Rewrites a class without what is unreachable, and with a fresh constant pool. */
final class Pruner {
  private Pruner() {}

  static Kept prune(JavaClass type, Usage usage) {
    boolean members = usage.need(type.name()) != Need.NAME;
    List<JavaMethod> real =
        type.methods().stream()
            .filter(
                method ->
                    members
                        && method.hasBody()
                        && (usage.runs(method) || usage.replacement(method).isPresent()))
            .toList();
    ClassNode node = new ClassNode();
    new ClassReader(type.bytes())
        .accept(
            new ClassVisitor(ASM9, node) {
              @Override
              public @Nullable MethodVisitor visitMethod(
                  int access,
                  String name,
                  String descriptor,
                  @Nullable String signature,
                  String @Nullable [] thrown) {
                JavaMethod method = requireNonNull(type.method(name + descriptor));
                if (real.contains(method) && usage.runs(method)) {
                  return super.visitMethod(access, name, descriptor, signature, thrown);
                }
                if (members ? usage.isDeclared(method) : name.equals("<clinit>")) {
                  node.methods.add(
                      declaration(method, usage.replacement(method).filter(_ -> members)));
                }
                return null;
              }
            },
            0);
    node.fields.removeIf(
        field -> !members || !usage.keeps(type, requireNonNull(type.field(field.name))));
    if (!members) {
      node.recordComponents = null;
    }
    Predicate<String> absent = name -> usage.need(name) == Need.NOTHING;
    node.innerClasses.removeIf(inner -> absent.test(inner.name));
    node.nestMembers = without(node.nestMembers, absent);
    node.permittedSubclasses = without(node.permittedSubclasses, absent);
    if (node.outerMethod != null
        && !usage.declares(node.outerClass, node.outerMethod + node.outerMethodDesc)) {
      node.outerMethod = null;
      node.outerMethodDesc = null;
    }
    // Unknown attributes point into the old constant pool.
    node.attrs = null;
    return new Kept(type, JavaClass.bytesOf(node), real);
  }

  private static @Nullable List<String> without(
      @Nullable List<String> names, Predicate<String> absent) {
    return names == null ? null : names.stream().filter(absent.negate()).toList();
  }

  private static MethodNode declaration(JavaMethod method, Optional<Value> replacement) {
    MethodNode header = method.header();
    MethodNode copy =
        new MethodNode(
            header.access,
            header.name,
            header.desc,
            header.signature,
            header.exceptions.toArray(String[]::new));
    header.accept(copy);
    copy.attrs = null;
    if (replacement.isPresent()) {
      Bodies.clear(copy, 1);
      replacement
          .get()
          .number()
          .ifPresentOrElse(copy::visitLdcInsn, () -> copy.visitInsn(ACONST_NULL));
      copy.visitInsn(Type.getReturnType(copy.desc).getOpcode(Opcodes.IRETURN));
    } else if (method.hasBody()) {
      Bodies.leaveOut(copy);
    }
    return copy;
  }
}

package dev.cleave.partition.shred;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_ANNOTATION;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ATHROW;
import static org.objectweb.asm.Opcodes.DUP;
import static org.objectweb.asm.Opcodes.INVOKESPECIAL;
import static org.objectweb.asm.Opcodes.NEW;

import dev.cleave.partition.reach.Reach;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import java.util.List;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodNode;

/** Rewrites a class without what is unreachable, and with a fresh constant pool. */
public final class Pruner {
  private static final String REMOVED =
      " was left out of the enclave. Add its class to keep in cleave.toml.";

  private Pruner() {}

  static JavaClass prune(JavaClass type, Reach reach) {
    ClassNode node = type.copy();
    // Reflection reads an annotation's members, where no instruction does.
    boolean annotation = type.is(ACC_ANNOTATION);
    node.methods.removeIf(body -> !annotation && !reach.isLinked(method(type, body)));
    for (MethodNode body : node.methods) {
      JavaMethod method = method(type, body);
      if (method.hasBody() && !reach.methods().containsKey(method)) {
        replaceBody(body, method + REMOVED);
      }
    }
    boolean hasObjects = !reach.instancesOf(type.name()).isEmpty();
    // Instance fields stay in any case: a library that fills them reflectively would not miss them.
    node.fields.removeIf(
        field ->
            (field.access & ACC_STATIC) != 0
                && !hasObjects
                && !reach.isWhole(type)
                && !reach.usesField(type, field));
    Predicate<String> absent = name -> !reach.mentioned().containsKey(name);
    node.innerClasses.removeIf(inner -> absent.test(inner.name));
    node.nestMembers = without(node.nestMembers, absent);
    node.permittedSubclasses = without(node.permittedSubclasses, absent);
    if (node.outerMethod != null) {
      JavaMethod enclosing =
          reach.program().resolve(node.outerClass, node.outerMethod + node.outerMethodDesc);
      if (enclosing == null || !reach.isLinked(enclosing)) {
        node.outerMethod = null;
        node.outerMethodDesc = null;
      }
    }
    // Unknown attributes point into the old constant pool.
    node.attrs = null;
    return type.rewritten(node);
  }

  /** Whether a method of a pruned class still has the code that it came with. */
  public static boolean hasRealBody(JavaMethod pruned, Reach reach) {
    return pruned.hasBody()
        && reach
            .methods()
            .containsKey(method(reach.program().get(pruned.owner().name()), pruned.header()));
  }

  private static JavaMethod method(JavaClass type, MethodNode body) {
    return requireNonNull(type.method(body.name + body.desc));
  }

  private static @Nullable List<String> without(
      @Nullable List<String> names, Predicate<String> absent) {
    return names == null ? null : names.stream().filter(absent.negate()).toList();
  }

  /** Calls link to this declaration, so it must stay, though only its overrides can run. */
  private static void replaceBody(MethodNode body, String message) {
    body.instructions.clear();
    body.tryCatchBlocks.clear();
    body.localVariables = null;
    body.visibleLocalVariableAnnotations = null;
    body.invisibleLocalVariableAnnotations = null;
    body.visitTypeInsn(NEW, "java/lang/LinkageError");
    body.visitInsn(DUP);
    body.visitLdcInsn(message);
    body.visitMethodInsn(
        INVOKESPECIAL, "java/lang/LinkageError", "<init>", "(Ljava/lang/String;)V", false);
    body.visitInsn(ATHROW);
    body.maxStack = 3;
  }
}

package dev.cleave.partition.rewrite;

import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import dev.cleave.partition.reach.Reach;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Use;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Sends the calls by which code inside would end the program to {@link Shutdown}. */
final class Redirects {
  private static final Set<String> REDIRECTED =
      Set.of(
          "java.lang.System#exit",
          "java.lang.Runtime#exit",
          "java.lang.Runtime#halt",
          "java.lang.Runtime#addShutdownHook",
          "java.lang.Runtime#removeShutdownHook");

  private Redirects() {}

  /** The classes that changed. */
  static List<JavaClass> apply(Reach inside) {
    return inside.sites(JavaClass::isInput).stream()
        .filter(site -> site.uses().stream().anyMatch(use -> REDIRECTED.contains(use.toString())))
        .map(site -> site.method().owner())
        .distinct()
        .map(Redirects::rewrite)
        .toList();
  }

  private static JavaClass rewrite(JavaClass type) {
    ClassNode node = type.copy();
    for (MethodNode method : node.methods) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (instruction instanceof MethodInsnNode call) {
          redirect(new Use(call.getOpcode(), call.owner, call.name, call.desc))
              .ifPresent(
                  to ->
                      method.instructions.set(
                          call,
                          new MethodInsnNode(
                              INVOKESTATIC, to.getOwner(), to.getName(), to.getDesc())));
        } else if (instruction instanceof InvokeDynamicInsnNode dynamic) {
          Arrays.setAll(
              dynamic.bsmArgs,
              i ->
                  dynamic.bsmArgs[i] instanceof Handle handle
                      ? redirect(Use.of(handle)).orElse(handle)
                      : dynamic.bsmArgs[i]);
        }
      }
    }
    ClassWriter writer = new ClassWriter(0);
    node.accept(writer);
    return new JavaClass(type.origin(), writer.toByteArray());
  }

  private static Optional<Handle> redirect(Use use) {
    String descriptor =
        use.hasReceiver()
            ? "(L" + use.owner() + ";" + use.descriptor().substring(1)
            : use.descriptor();
    return REDIRECTED.contains(use.toString())
        ? Optional.of(
            new Handle(
                H_INVOKESTATIC,
                Type.getInternalName(dev.cleave.boundary.inside.Shutdown.class),
                use.name(),
                descriptor,
                false))
        : Optional.empty();
  }
}

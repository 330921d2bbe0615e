package dev.cleave.partition.rewrite;

import static org.objectweb.asm.Opcodes.H_INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.INVOKEVIRTUAL;

import dev.cleave.boundary.Side;
import dev.cleave.boundary.inside.Threads;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Use;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.objectweb.asm.Handle;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** Sends the calls by which code inside decides when the program ends to the runtime's versions. */
final class Redirects {
  private static final Set<String> REDIRECTED =
      Set.of(
          "java.lang.System#exit",
          "java.lang.Runtime#exit",
          "java.lang.Runtime#halt",
          "java.lang.Runtime#addShutdownHook",
          "java.lang.Runtime#removeShutdownHook");

  private Redirects() {}

  /** The classes that changed. Those {@code rewritten} already take their originals' place. */
  static List<JavaClass> apply(Plan plan, Map<String, JavaClass> rewritten) {
    Program program = plan.forms().program();
    return plan.sites(Side.ENCLAVE).stream()
        .filter(site -> site.uses().stream().anyMatch(use -> redirect(use, program).isPresent()))
        .map(site -> site.method().owner())
        .distinct()
        .map(type -> rewrite(rewritten.getOrDefault(type.name(), type), program))
        .toList();
  }

  private static JavaClass rewrite(JavaClass type, Program program) {
    ClassNode node = type.copy();
    for (MethodNode method : node.methods) {
      for (AbstractInsnNode instruction : method.instructions.toArray()) {
        if (instruction instanceof MethodInsnNode call) {
          redirect(new Use(call.getOpcode(), call.owner, call.name, call.desc), program)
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
                      ? redirect(Use.of(handle), program).orElse(handle)
                      : dynamic.bsmArgs[i]);
        }
      }
    }
    return type.rewritten(node);
  }

  private static Optional<Handle> redirect(Use use, Program program) {
    String thread = "java/lang/Thread";
    if (use.opcode() == INVOKEVIRTUAL
        && use.signature().matches("start\\(\\)V|setDaemon\\(Z\\)V")
        && program.isSubtype(use.owner(), thread)) {
      return Optional.of(
          new Handle(
              H_INVOKESTATIC,
              Type.getInternalName(Threads.class),
              use.name(),
              "(L" + thread + ";" + use.descriptor().substring(1),
              false));
    }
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

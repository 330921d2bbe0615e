package dev.cleave.partition.shred;

import static org.objectweb.asm.Opcodes.ACONST_NULL;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;

import dev.cleave.boundary.Grants;
import dev.cleave.boundary.hook.Removed;
import dev.cleave.enclave.hook.Network;
import dev.cleave.enclave.hook.Probes;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.read.Bodies;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Table;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.MethodInsnNode;
import org.objectweb.asm.tree.MethodNode;
import org.objectweb.asm.tree.VarInsnNode;

/** The changes to the JDK's own code, which {@code jdk-patches.txt} lists with their reasons. */
final class JdkPatches {
  private static final String NET = "sun/nio/ch/Net";

  private static final String LAYER_LOADER = "jdk/internal/loader/Loader#";

  private JdkPatches() {}

  /** The classes that changed. */
  static List<JavaClass> apply(Program program, Config config, Embedded embedded) {
    Map<String, ClassNode> changed = new TreeMap<>();
    for (List<String> row : Table.rows(JdkPatches.class, "jdk-patches.txt")) {
      // Truffle makes a module in memory, through which it reaches the JDK's internals.
      if (embedded.isPresent() && row.get(1).startsWith(LAYER_LOADER)) {
        continue;
      }
      boolean resource = row.get(0).equals("resource");
      Class<?> hooks = config.recordIn().isPresent() && resource ? Probes.class : Removed.class;
      for (MethodNode method : find(program, changed, row.get(1))) {
        if (row.get(0).equals("return")) {
          returnAtOnce(method, row.size() > 2 ? Integer.parseInt(row.get(2)) : -1);
        } else {
          callFirst(
              method,
              program.get(Type.getInternalName(hooks)),
              row.get(0),
              row.size() > 2 ? Integer.parseInt(row.get(2)) : -1);
        }
      }
    }
    if (config.grants().has(Grants.Kind.CONNECT)) {
      find(program, changed, NET + "#connect0(").forEach(JdkPatches::connectThroughBroker);
      JavaClass hooks = program.get(Type.getInternalName(Network.class));
      find(program, changed, "sun/nio/ch/DatagramChannelImpl#<init>")
          .forEach(method -> callFirst(method, hooks, "refuseDatagrams", -1));
    }
    if (config.grants().has(Grants.Kind.PROTECTED)) {
      FolderPatches.apply(program, member -> find(program, changed, member));
    }
    return changed.entrySet().stream()
        .map(entry -> program.get(entry.getKey()).rewritten(entry.getValue()))
        .toList();
  }

  private static List<MethodNode> find(
      Program program, Map<String, ClassNode> changed, String member) {
    String[] parts = member.split("#", 2);
    JavaClass type = program.find(parts[0]);
    List<MethodNode> found =
        type == null
            ? List.of()
            : changed.computeIfAbsent(parts[0], _ -> type.copy()).methods.stream()
                .filter(method -> (method.name + method.desc).startsWith(parts[1]))
                .toList();
    if (found.isEmpty()) {
      throw new BuildFailure(
          program.jdk().folder().toString(),
          "this JDK has no " + member + ", which an enclave changes",
          "Use an OpenJDK 25, such as Eclipse Temurin's, as CLEAVE_JDK or the target's JDK.");
    }
    return found;
  }

  static void returnAtOnce(MethodNode method, int local) {
    Type result = Type.getReturnType(method.desc);
    Bodies.clear(method, 1);
    if (local >= 0) {
      method.visitVarInsn(ALOAD, local);
    } else if (result.getSort() != Type.VOID) {
      method.visitInsn(result.getSort() == Type.BOOLEAN ? Opcodes.ICONST_0 : ACONST_NULL);
    }
    method.visitInsn(result.getOpcode(Opcodes.IRETURN));
  }

  static void callFirst(MethodNode method, JavaClass hooks, String hook, int local) {
    String descriptor =
        hooks.methods().stream()
            .filter(candidate -> candidate.name().equals(hook))
            .findFirst()
            .orElseThrow()
            .descriptor();
    method.instructions.insert(new MethodInsnNode(INVOKESTATIC, hooks.name(), hook, descriptor));
    Type[] arguments = Type.getArgumentTypes(descriptor);
    // No hook takes a long or a double, so each argument has one local.
    for (int i = arguments.length - 1; i >= 0; i--) {
      method.instructions.insert(new VarInsnNode(arguments[i].getOpcode(Opcodes.ILOAD), local + i));
    }
    method.maxStack = Math.max(arguments.length, method.maxStack);
  }

  private static void connectThroughBroker(MethodNode method) {
    Bodies.clear(method, 4);
    method.visitVarInsn(Opcodes.ILOAD, 0);
    method.visitMethodInsn(INVOKESTATIC, NET, "isIPv6Available", "()Z", false);
    method.visitInsn(Opcodes.IAND);
    method.visitVarInsn(ALOAD, 1);
    method.visitMethodInsn(
        INVOKESTATIC, "sun/nio/ch/IOUtil", "fdVal", "(Ljava/io/FileDescriptor;)I", false);
    method.visitVarInsn(ALOAD, 2);
    method.visitVarInsn(Opcodes.ILOAD, 3);
    method.visitMethodInsn(
        INVOKESTATIC,
        Type.getInternalName(Network.class),
        "connect",
        "(ZILjava/net/InetAddress;I)I",
        false);
    method.visitInsn(Opcodes.IRETURN);
  }
}

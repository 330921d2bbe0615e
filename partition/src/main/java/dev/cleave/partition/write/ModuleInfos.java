package dev.cleave.partition.write;

import static org.objectweb.asm.Opcodes.ACC_OPEN;

import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;

/** Lets a module's proxies reach Cleave's runtime, and the runtime reach the classes that cross. */
final class ModuleInfos {
  /** The name of {@code cleave-host.jar} on a module path, and of the API jar that it replaces. */
  static final String CLEAVE = "dev.cleave";

  private ModuleInfos() {}

  static boolean isAt(String entry) {
    return Inputs.unversioned(entry).equals("module-info.class");
  }

  /** {@code packages} are internal names. */
  static byte[] open(byte[] declaration, Set<String> packages) {
    ClassNode node = new ClassNode();
    new ClassReader(declaration).accept(node, 0);
    org.objectweb.asm.tree.ModuleNode module = node.module;
    for (String needed : List.of(CLEAVE, "jdk.unsupported")) {
      if (module.requires != null) {
        module.requires.removeIf(required -> required.module.equals(needed));
      }
      module.visitRequire(needed, 0, null);
    }
    for (String name : (module.access & ACC_OPEN) != 0 ? Set.<String>of() : packages) {
      org.objectweb.asm.tree.ModuleOpenNode open =
          Stream.ofNullable(module.opens)
              .flatMap(List::stream)
              .filter(other -> other.packaze.equals(name))
              .findFirst()
              .orElse(null);
      if (open == null) {
        module.visitOpen(name, 0, CLEAVE);
      } else if (open.modules != null && !open.modules.contains(CLEAVE)) {
        open.modules.add(CLEAVE);
      }
    }
    return JavaClass.bytesOf(node);
  }
}

package dev.cleave.partition.plan;

import static java.util.Objects.requireNonNull;
import static org.objectweb.asm.Opcodes.ACC_ENUM;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.GETSTATIC;
import static org.objectweb.asm.Opcodes.INVOKESTATIC;
import static org.objectweb.asm.Opcodes.PUTSTATIC;

import dev.cleave.partition.classify.Classification;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Use;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/**
 * A static final field that holds a trusted object, such as a Kotlin object's {@code INSTANCE}, can
 * be in the proxy too. The real class gets a getter for it, which the proxy's initializer calls.
 */
public final class Singletons {
  public static final String GETTER = "cleave$";

  private Singletons() {}

  /** The real classes that need getters, with them. */
  static List<JavaClass> addGetters(Program program, Classification classification) {
    Map<JavaClass, Set<String>> read = new LinkedHashMap<>();
    for (JavaClass type :
        program.classes().stream().filter(classification::isApplication).toList()) {
      for (Use use :
          type.methods().stream()
              .flatMap(method -> method.sites().stream())
              .flatMap(site -> site.uses().stream())
              .toList()) {
        JavaClass owner =
            use.opcode() == GETSTATIC ? program.fieldOwner(use.owner(), use.name()) : null;
        if (owner != null
            && !classification.home(owner.name()).equals(classification.home(type.name()))
            && isSingleton(owner, use.name(), classification)) {
          read.computeIfAbsent(owner, _ -> new TreeSet<>()).add(use.name());
        }
      }
    }
    return read.entrySet().stream()
        .map(entry -> withGetters(entry.getKey(), entry.getValue()))
        .toList();
  }

  private static boolean isSingleton(JavaClass owner, String name, Classification classification) {
    FieldNode field = requireNonNull(owner.field(name));
    return (field.access & (ACC_FINAL | ACC_ENUM)) == ACC_FINAL
        && !owner.isEnum()
        && !classification.isNeutral(owner)
        && classification
            .home(Type.getType(field.desc).getInternalName())
            .equals(classification.home(owner.name()));
  }

  private static JavaClass withGetters(JavaClass type, Set<String> fields) {
    ClassNode node = type.copy();
    for (String name : fields) {
      String descriptor = requireNonNull(type.field(name)).desc;
      MethodVisitor getter =
          node.visitMethod(
              ACC_PUBLIC | ACC_STATIC | ACC_SYNTHETIC,
              GETTER + name,
              "()" + descriptor,
              null,
              null);
      getter.visitFieldInsn(GETSTATIC, node.name, name, descriptor);
      getter.visitInsn(Opcodes.ARETURN);
      getter.visitMaxs(1, 0);
    }
    return type.rewritten(node);
  }

  public static boolean hasGetters(JavaClass type) {
    return type.methods().stream().anyMatch(method -> method.name().startsWith(GETTER));
  }

  /** Gives a proxy those fields, and the initializer that fills them. */
  static void mirror(JavaClass original, ClassNode proxy) {
    MethodNode initializer = new MethodNode(ACC_STATIC, "<clinit>", "()V", null, null);
    for (FieldNode field : original.header().fields) {
      if (original.method(GETTER + field.name + "()" + field.desc) != null) {
        proxy.visitField(field.access, field.name, field.desc, field.signature, null);
        initializer.visitMethodInsn(
            INVOKESTATIC, proxy.name, GETTER + field.name, "()" + field.desc, false);
        initializer.visitFieldInsn(PUTSTATIC, proxy.name, field.name, field.desc);
      }
    }
    if (initializer.instructions.size() > 0) {
      initializer.visitInsn(Opcodes.RETURN);
      initializer.visitMaxs(1, 0);
      proxy.methods.add(initializer);
    }
  }
}

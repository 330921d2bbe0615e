package dev.cleave.partition.rewrite;

import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ACONST_NULL;

import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.Method;
import org.objectweb.asm.commons.SerialVersionUIDAdder;
import org.objectweb.asm.tree.ClassNode;

/**
 * A constructor that does nothing. The host's copies of a trusted class's superclasses get one, so
 * that making a proxy runs none of their real constructors.
 */
public final class EmptyConstructor {
  private static final Method METHOD = new Method("<init>", Type.VOID_TYPE, new Type[] {Code.CALL});
  private static final int ACCESS = ACC_PROTECTED | ACC_SYNTHETIC;

  private EmptyConstructor() {}

  /** The host's copy of a neutral superclass. */
  public static byte[] addTo(byte[] classFile, Program program) {
    ClassNode node = new ClassNode();
    ClassReader reader = new ClassReader(classFile);
    // A new constructor would change the default serial version, and so orphan stored objects.
    boolean serializable = program.isSubtype(reader.getClassName(), "java/io/Serializable");
    reader.accept(serializable ? new SerialVersionUIDAdder(node) : node, 0);
    add(node, program);
    ClassWriter writer = new ClassWriter(reader, ClassWriter.COMPUTE_MAXS);
    node.accept(writer);
    return writer.toByteArray();
  }

  public static boolean isPossible(String className, Program program) {
    JavaMethod constructor = program.jdkRoot(program.get(className)).method("<init>()V");
    return constructor != null && constructor.is(ACC_PUBLIC | ACC_PROTECTED);
  }

  static void add(ClassNode node, Program program) {
    if (!isPossible(node.name, program)) {
      return;
    }
    Code code =
        new Code(
            node.visitMethod(ACCESS, METHOD.getName(), METHOD.getDescriptor(), null, null),
            ACCESS,
            METHOD);
    callSuper(code, Type.getObjectType(node.superName), program);
    code.finish();
  }

  static void callSuper(Code code, Type superclass, Program program) {
    code.loadThis();
    if (program.get(superclass.getInternalName()).isJdk()) {
      code.invokeConstructor(superclass, Method.getMethod("void <init>()"));
    } else {
      code.visitInsn(ACONST_NULL);
      code.invokeConstructor(superclass, METHOD);
    }
  }
}

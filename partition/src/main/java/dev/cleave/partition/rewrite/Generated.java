package dev.cleave.partition.rewrite;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_SUPER;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.V17;

import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Origin;
import dev.cleave.partition.read.Program;
import org.objectweb.asm.AnnotationVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.Type;
import org.objectweb.asm.commons.Method;

/** A class that the build writes. */
final class Generated {
  static final String PACKAGE = "dev/cleave/generated/";
  static final Type OBJECT = Type.getType(Object.class);

  final Type type;
  private final ClassWriter writer = newWriter();

  Generated(String simpleName, Class<?> supertype) {
    this(
        Type.getObjectType(PACKAGE + simpleName),
        Type.getInternalName(supertype),
        supertype.isInterface());
  }

  Generated(Type type, String supertype, boolean isInterface) {
    this.type = type;
    writer.visit(
        V17,
        ACC_PUBLIC | ACC_FINAL | ACC_SUPER | ACC_SYNTHETIC,
        type.getInternalName(),
        null,
        isInterface ? Program.OBJECT : supertype,
        isInterface ? new String[] {supertype} : null);
  }

  void annotate(String descriptor, String value) {
    AnnotationVisitor annotation = writer.visitAnnotation(descriptor, true);
    annotation.visit("value", value);
    annotation.visitEnd();
  }

  void plainConstructor(Type superclass) {
    Code constructor = method(ACC_PUBLIC, Method.getMethod("void <init>()"));
    constructor.loadThis();
    constructor.invokeConstructor(superclass, Method.getMethod("void <init>()"));
    constructor.finish();
  }

  MethodVisitor rawMethod(int access, Method method) {
    return writer.visitMethod(access, method.getName(), method.getDescriptor(), null, null);
  }

  /** Generated code never merges two classes in a variable, so computing frames loads none. */
  static ClassWriter newWriter() {
    return new ClassWriter(ClassWriter.COMPUTE_FRAMES) {
      @Override
      protected String getCommonSuperClass(String first, String second) {
        return Program.OBJECT;
      }
    };
  }

  Code method(int access, Method method) {
    return new Code(rawMethod(access, method), access, method);
  }

  void field(int access, String name, Type fieldType) {
    writer.visitField(access, name, fieldType.getDescriptor(), null, null);
  }

  JavaClass finish() {
    return new JavaClass(new Origin.Cleave(), writer.toByteArray());
  }
}

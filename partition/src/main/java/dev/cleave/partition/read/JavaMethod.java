package dev.cleave.partition.read;

import static java.util.stream.Collectors.joining;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AbstractInsnNode;
import org.objectweb.asm.tree.InvokeDynamicInsnNode;
import org.objectweb.asm.tree.MethodNode;

/** A method or constructor. Each has one instance, so identity is equality. */
public final class JavaMethod {
  private final JavaClass owner;
  private final MethodNode header;
  private final String signature;

  JavaMethod(JavaClass owner, MethodNode header) {
    this.owner = owner;
    this.header = header;
    signature = header.name + header.desc;
  }

  public JavaClass owner() {
    return owner;
  }

  /** The declaration. Callers must not change it. */
  public MethodNode header() {
    return header;
  }

  public String name() {
    return header.name;
  }

  public String descriptor() {
    return header.desc;
  }

  public String signature() {
    return signature;
  }

  /** Whether it has any of the flags. */
  public boolean is(int flags) {
    return (header.access & flags) != 0;
  }

  public boolean isConstructor() {
    return name().equals("<init>");
  }

  public boolean isVirtual() {
    return !is(ACC_STATIC | ACC_PRIVATE) && !name().startsWith("<");
  }

  public boolean hasBody() {
    return !is(ACC_ABSTRACT | ACC_NATIVE);
  }

  public boolean hasAnnotation(Class<?> annotation) {
    return JavaClass.has(annotation, header.visibleAnnotations)
        || JavaClass.has(annotation, header.invisibleAnnotations);
  }

  public boolean hasParameterAnnotation(int index, Class<?> annotation) {
    // An inner class's constructor has parameters at the front that the table leaves out.
    int listed = header.invisibleAnnotableParameterCount;
    int at = listed == 0 ? index : index - (Type.getArgumentCount(descriptor()) - listed);
    return at >= 0
        && header.invisibleParameterAnnotations != null
        && JavaClass.has(annotation, header.invisibleParameterAnnotations[at]);
  }

  /** Whether the compiler wrote it from a record's components. */
  public boolean isWrittenForRecord() {
    return sites().stream()
        .anyMatch(
            site ->
                site.instruction() instanceof InvokeDynamicInsnNode dynamic
                    && dynamic.bsm.getOwner().equals("java/lang/runtime/ObjectMethods"));
  }

  /** Every instruction, of every version in a multi-release jar. */
  public List<Site> sites() {
    List<Site> sites = new ArrayList<>();
    for (MethodNode body : bodies()) {
      for (AbstractInsnNode instruction : body.instructions) {
        if (instruction.getOpcode() >= 0) {
          sites.add(new Site(this, body, instruction));
        }
      }
    }
    return sites;
  }

  public List<MethodNode> bodies() {
    return owner.bodies(signature());
  }

  /** Where it begins in the source. */
  public String place() {
    List<Site> sites = sites();
    return sites.isEmpty() ? place(0) : sites.getFirst().place();
  }

  /** As in a stack trace, which terminals and IDEs turn into a link. */
  String place(int line) {
    String file = owner.header().sourceFile;
    return owner
        + "."
        + name()
        + "("
        + (file == null ? "Unknown Source" : file)
        + (line > 0 ? ":" + line : "")
        + ")";
  }

  /** Its name as a member of {@code holder}, which may inherit it. */
  public String nameIn(JavaClass holder) {
    return Arrays.stream(Type.getArgumentTypes(descriptor()))
        .map(Type::getClassName)
        .collect(joining(", ", holder + "#" + name() + "(", ")"));
  }

  @Override
  public String toString() {
    return nameIn(owner);
  }
}

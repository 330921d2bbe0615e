package dev.cleave.partition.plan;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_BRIDGE;
import static org.objectweb.asm.Opcodes.ACC_ENUM;
import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_NATIVE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_RECORD;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNCHRONIZED;
import static org.objectweb.asm.Opcodes.V1_8;

import dev.cleave.partition.classify.Classification;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Use;
import java.util.List;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** Derives a {@link ProxyShape} from a trusted class. */
final class ProxyShapes {

  private final Program program;
  private final Classification classification;

  ProxyShapes(Program program, Classification classification) {
    this.program = program;
    this.classification = classification;
  }

  ProxyShape of(JavaClass original) {
    ClassNode node = original.copy();
    node.version =
        Math.max(V1_8, new ClassReader(original.versions().getFirst()).readUnsignedShort(6));
    node.fields.removeIf(field -> !isPublicConstant(field) && (field.access & ACC_ENUM) == 0);
    node.methods.clear();
    node.recordComponents = null;
    node.access &= ~ACC_RECORD;
    node.outerMethod = null;
    node.outerMethodDesc = null;
    node.sourceDebug = null;
    node.attrs = null;
    if (original.isEnum()) {
      // The proxy's constants are all of this class, whatever bodies the real ones have.
      node.access &= ~ACC_ABSTRACT;
      node.permittedSubclasses = null;
    }
    SortedMap<String, JavaMethod> targets = new TreeMap<>();
    for (JavaMethod method :
        Stream.concat(original.methods().stream(), inherited(original).stream()).toList()) {
      if (method.name().equals("<clinit>") || (original.isEnum() && isEnumMachinery(method))) {
        continue;
      }
      if (isBridge(method)) {
        node.methods.add(method.bodies().getFirst());
      } else if (method.is(ACC_ABSTRACT) && !original.isEnum()) {
        node.methods.add(declaration(method, method.header().access));
      } else {
        node.methods.add(
            declaration(
                method, method.header().access & ~(ACC_ABSTRACT | ACC_NATIVE | ACC_SYNCHRONIZED)));
        targets.put(method.signature(), method);
      }
    }
    Singletons.mirror(original, node);
    return new ProxyShape(original, original.rewritten(node), targets);
  }

  private static boolean isPublicConstant(FieldNode field) {
    return field.value != null
        && (field.access & ACC_STATIC) != 0
        && (field.access & (ACC_PUBLIC | ACC_PROTECTED)) != 0;
  }

  private static boolean isEnumMachinery(JavaMethod method) {
    return method.isConstructor()
        || method.signature().matches("\\$?values\\(\\).*|valueOf\\(Ljava/lang/String;\\).*");
  }

  /** A bridge that only casts and calls stays on the host, so the entry has the precise types. */
  private static boolean isBridge(JavaMethod method) {
    List<Use> uses =
        method.is(ACC_BRIDGE)
            ? method.sites().stream().flatMap(site -> site.uses().stream()).toList()
            : List.of();
    return uses.size() == 1
        && uses.getFirst().isVirtualCall()
        && uses.getFirst().name().equals(method.name());
  }

  private static MethodNode declaration(JavaMethod method, int access) {
    MethodNode from = method.header();
    MethodNode to =
        new MethodNode(
            access, from.name, from.desc, from.signature, from.exceptions.toArray(String[]::new));
    from.accept(to);

    return to;
  }

  /**
   * The methods of neutral supertypes that the proxy overrides, because their state lives inside.
   */
  private List<JavaMethod> inherited(JavaClass original) {
    boolean jdkState =
        !original.isEnum()
            && program.lineage(original).stream()
                .anyMatch(type -> type.isJdk() && !type.instanceFields().isEmpty());
    return program.ancestors(original.name()).stream()
        .flatMap(ancestor -> ancestor.methods().stream())
        .filter(JavaMethod::isVirtual)
        .map(method -> program.select(original, method.signature()))
        .filter(Objects::nonNull)
        .distinct()
        .filter(
            method ->
                classification.isNeutral(method.owner()) && !method.is(ACC_ABSTRACT | ACC_FINAL))
        .filter(
            method ->
                method.is(ACC_PUBLIC | ACC_PROTECTED)
                    || method.owner().packageName().equals(original.packageName()))
        .filter(
            method ->
                !method.owner().isJdk()
                    || (jdkState
                        && method.is(ACC_PUBLIC)
                        && !method.owner().is(ACC_INTERFACE)
                        && !method.owner().name().equals(Program.OBJECT)))
        .filter(method -> !isForwardedAbove(original, method))
        .toList();
  }

  private boolean isForwardedAbove(JavaClass original, JavaMethod method) {
    String parent = original.header().superName;
    return !classification.isNeutral(parent)
        && method.equals(program.select(program.get(parent), method.signature()));
  }
}

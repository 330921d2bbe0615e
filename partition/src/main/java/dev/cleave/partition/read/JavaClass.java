package dev.cleave.partition.read;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ASM9;

import dev.cleave.partition.diagnostic.BuildFailure;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.ClassReader;
import org.objectweb.asm.ClassVisitor;
import org.objectweb.asm.ClassWriter;
import org.objectweb.asm.MethodVisitor;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.InnerClassNode;
import org.objectweb.asm.tree.MethodNode;

/** A class file. Its declarations are parsed at once, and its code when first asked for. */
public final class JavaClass {
  /** Of most of the JDK's classes, only a method or two are reached. */
  private static final int MOST_PARSED_ALONE = 2;

  private final Origin origin;
  private final List<byte[]> versions;
  private final ClassNode header;
  private final Map<String, JavaMethod> methods = new LinkedHashMap<>();
  private final Map<String, List<MethodNode>> bodies = new HashMap<>();
  private int parsedAlone;

  /**
   * Parses a class.
   *
   * @param versions its files in a multi-release jar, oldest first. Methods and code are those of
   *     all versions together, and the rest is the newest's.
   */
  public JavaClass(Origin origin, List<byte[]> versions) {
    this.origin = origin;
    this.versions = List.copyOf(versions);
    List<ClassNode> headers =
        versions.reversed().stream().map(bytes -> parse(bytes, ClassReader.SKIP_CODE)).toList();
    header = headers.getFirst();
    for (ClassNode version : headers) {
      for (MethodNode method : version.methods) {
        JavaMethod declared = new JavaMethod(this, method);
        methods.putIfAbsent(declared.signature(), declared);
      }
    }
  }

  public JavaClass(Origin origin, byte[] bytes) {
    this(origin, List.of(bytes));
  }

  private static ClassNode parse(byte[] bytes, int flags) {
    ClassNode node = new ClassNode();
    new ClassReader(bytes).accept(node, flags);
    return node;
  }

  /** The internal name, such as {@code com/acme/Signer}. */
  public String name() {
    return header.name;
  }

  public String packageName() {
    return name().substring(0, Math.max(0, name().lastIndexOf('/')));
  }

  public Origin origin() {
    return origin;
  }

  /** Whether it is part of Cleave's runtime, and not generated for the program. */
  public boolean isRuntime() {
    return origin() instanceof Origin.Cleave && !name().startsWith("dev/cleave/generated/");
  }

  /** Whether it is of the store or of the Java around scripts, whose quirks no user can mend. */
  public boolean isCleaveLibrary() {
    return name().startsWith("dev/cleave/store/") || name().startsWith("dev/cleave/script/");
  }

  public boolean isJdk() {
    return origin instanceof Origin.JdkModule;
  }

  /**
   * The JVM verifies all classes but its boot loader's, and loads for that the classes that their
   * code names.
   */
  public boolean isVerified() {
    return !(origin instanceof Origin.JdkModule module)
        || ModuleLayer.boot()
            .findModule(module.name())
            .map(found -> found.getClassLoader() != null)
            .orElse(true);
  }

  public boolean isInput() {
    return origin instanceof Origin.Input;
  }

  /** The declarations. Callers must not change them. */
  public ClassNode header() {
    return header;
  }

  public byte[] bytes() {
    return versions.getLast();
  }

  public List<byte[]> versions() {
    return versions;
  }

  /** A fresh tree of the newest version, which the caller may change. */
  public ClassNode copy() {
    return parseCode(bytes(), 0);
  }

  /**
   * The class that a changed {@link #copy} describes. Its stack maps and sizes must still be right.
   */
  public JavaClass rewritten(ClassNode changed) {
    return new JavaClass(origin, bytesOf(changed));
  }

  public static byte[] bytesOf(ClassNode node) {
    ClassWriter writer = new ClassWriter(0);
    node.accept(writer);
    return writer.toByteArray();
  }

  private ClassNode parseCode(byte[] bytes, int flags) {
    try {
      return parse(bytes, flags);
    } catch (RuntimeException e) {
      throw corrupt();
    }
  }

  public boolean is(int flag) {
    return (header.access & flag) != 0;
  }

  public boolean isConcrete() {
    return !is(ACC_ABSTRACT | ACC_INTERFACE);
  }

  public boolean isEnum() {
    return "java/lang/Enum".equals(header.superName);
  }

  public boolean isRecord() {
    return "java/lang/Record".equals(header.superName);
  }

  public boolean isKotlin() {
    return header.visibleAnnotations != null
        && header.visibleAnnotations.stream()
            .anyMatch(found -> found.desc.equals("Lkotlin/Metadata;"));
  }

  public boolean hasAnnotation(Class<?> annotation) {
    return has(annotation, header.visibleAnnotations)
        || has(annotation, header.invisibleAnnotations);
  }

  public static boolean has(Class<?> annotation, @Nullable List<AnnotationNode> present) {
    return present != null
        && present.stream().anyMatch(found -> found.desc.equals(annotation.descriptorString()));
  }

  /** How it is declared within another class, if it is. */
  public Optional<InnerClassNode> nesting() {
    return header.innerClasses.stream().filter(inner -> inner.name.equals(name())).findFirst();
  }

  /** The class whose source holds this one. */
  public Optional<String> outerName() {
    return Optional.ofNullable(header.outerClass).or(() -> nesting().map(inner -> inner.outerName));
  }

  public Collection<JavaMethod> methods() {
    return Collections.unmodifiableCollection(methods.values());
  }

  /** The method that this class itself declares with a name and descriptor, joined. */
  public @Nullable JavaMethod method(String signature) {
    return methods.get(signature);
  }

  public @Nullable FieldNode field(String name) {
    for (FieldNode field : header.fields) {
      if (field.name.equals(name)) {
        return field;
      }
    }
    return null;
  }

  public List<FieldNode> instanceFields() {
    return header.fields.stream().filter(field -> (field.access & ACC_STATIC) == 0).toList();
  }

  List<MethodNode> bodies(String signature) {
    int flags = isVerified() ? 0 : ClassReader.SKIP_FRAMES;
    if (isJdk() && !bodies.containsKey(signature) && parsedAlone++ < MOST_PARSED_ALONE) {
      parseBodies(signature::equals, flags);
    }
    if (!bodies.containsKey(signature)) {
      Set<String> known = Set.copyOf(bodies.keySet());
      parseBodies(other -> !known.contains(other), flags);
    }
    return bodies.getOrDefault(signature, List.of());
  }

  private void parseBodies(Predicate<String> wanted, int flags) {
    ClassVisitor collector =
        new ClassVisitor(ASM9) {
          @Override
          public @Nullable MethodVisitor visitMethod(
              int access,
              String name,
              String descriptor,
              @Nullable String generic,
              String @Nullable [] thrown) {
            if (!wanted.test(name + descriptor)) {
              return null;
            }
            MethodNode body = new MethodNode(access, name, descriptor, generic, thrown);
            bodies.computeIfAbsent(name + descriptor, _ -> new ArrayList<>(1)).add(body);
            return body;
          }
        };
    try {
      versions.reversed().forEach(version -> new ClassReader(version).accept(collector, flags));
    } catch (RuntimeException e) {
      throw corrupt();
    }
  }

  private BuildFailure corrupt() {
    return new BuildFailure(
        toString(), "the code in this class file is corrupt", "Compile it again.");
  }

  /** Its name and source file, for a message. */
  public String place() {
    return this + (header.sourceFile == null ? "" : "(" + header.sourceFile + ")");
  }

  /** The name as {@code Class.getName} gives it. */
  @Override
  public String toString() {
    return name().replace('/', '.');
  }
}

package dev.cleave.partition.classify;

import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;
import static org.objectweb.asm.Opcodes.ALOAD;
import static org.objectweb.asm.Opcodes.PUTFIELD;

import dev.cleave.boundary.Side;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.objectweb.asm.Opcodes;
import org.objectweb.asm.Type;
import org.objectweb.asm.tree.AnnotationNode;
import org.objectweb.asm.tree.ClassNode;
import org.objectweb.asm.tree.FieldNode;
import org.objectweb.asm.tree.MethodNode;

/** What a dependency-injection container, such as Spring's, does with a class. */
public final class Injection {
  private static final Pattern COMPONENT =
      Pattern.compile(
          "org/springframework/stereotype/Component|(jakarta|javax)/inject/(Named|Scope)");
  private static final Pattern SETTINGS =
      Pattern.compile("org/springframework/boot/context/properties/ConfigurationProperties");
  private static final Pattern MAKES =
      Pattern.compile("org/springframework/context/annotation/Bean");
  private static final Pattern INJECTED =
      Pattern.compile(
          "org/springframework/beans/factory/annotation/(Autowired|Value)|(jakarta|javax)/(inject/Inject|annotation/Resource)");
  private static final Pattern CALLED =
      Pattern.compile(
          "(jakarta|javax)/annotation/(PostConstruct|PreDestroy)|org/springframework/(context/annotation/Bean"
              + "|context/event/EventListener|scheduling/annotation/Schedule[ds]|messaging/handler/annotation/MessageMapping"
              + "|web/bind/annotation/(RequestMapping|ExceptionHandler))");
  private static final Pattern SINGLETON = Pattern.compile("org/springframework/stereotype/Component|(jakarta|javax)/inject/Singleton");
  private static final Pattern SCOPED = Pattern.compile("org/springframework/context/annotation/Scope");
  private static final Pattern INITIALIZES = Pattern.compile("(jakarta|javax)/annotation/PostConstruct");
  private static final Pattern LIFE_CYCLE = Pattern.compile("org/springframework/.*(Aware|InitializingBean)");
  private static final String AUTOWIRED = "org/springframework/beans/factory/annotation/Autowired";
  private static final String SETTER = "inject$";

  private final Program program;

  public Injection(Program program) {
    this.program = program;
  }

  /** Whether the container makes one object of the class, and hands it around. */
  public boolean isBean(JavaClass type) {
    List<AnnotationNode> annotations = type.header().visibleAnnotations;
    return has(annotations, COMPONENT) && !has(annotations, SETTINGS);
  }

  /** Whether it makes one for the whole application. */
  boolean isSingleton(JavaClass type) {
    List<AnnotationNode> annotations = type.header().visibleAnnotations;
    return has(annotations, SINGLETON) && !has(annotations, SCOPED) && !has(annotations, SETTINGS);
  }

  /** Whether the container calls a method of a new object before it hands that out. */
  public boolean setsUp(JavaClass holder, JavaMethod method) {
    return has(method.header().visibleAnnotations, INJECTED)
        || has(method.header().visibleAnnotations, INITIALIZES)
        || program.ancestors(holder.name()).stream()
            .anyMatch(type -> LIFE_CYCLE.matcher(type.name()).matches() && type.method(method.signature()) != null);
  }

  /** Whether the container calls a member of a class. */
  public boolean isCalled(JavaMethod method) {
    return isInjected(method) || has(method.header().visibleAnnotations, CALLED);
  }

  /**
   * Spring takes the constructor that is marked, or the only one, or the one without parameters.
   */
  private boolean isInjected(JavaMethod method) {
    if (has(method.header().visibleAnnotations, INJECTED)) {
      return true;
    }
    if (!method.isConstructor() || !has(method.owner().header().visibleAnnotations, COMPONENT)) {
      return false;
    }
    List<JavaMethod> all =
        method.owner().methods().stream()
            .filter(other -> other.isConstructor() && !other.is(ACC_SYNTHETIC))
            .toList();
    return all.equals(List.of(method))
        || (method.descriptor().equals("()V")
            && all.stream().noneMatch(other -> has(other.header().visibleAnnotations, INJECTED)));
  }

  private List<FieldNode> injectedFields(JavaClass type) {
    return type.instanceFields().stream()
        .filter(field -> has(field.visibleAnnotations, INJECTED))
        .toList();
  }

  /**
   * The classes of the beans that a trusted class is given. A copy of one would be a second bean.
   */
  Stream<JavaClass> hostBeansOf(JavaClass trusted, Collection<JavaClass> classes) {
    return Stream.concat(
            injectedFields(trusted).stream().map(field -> Type.getType(field.desc)),
            trusted.methods().stream()
                .filter(this::isInjected)
                .flatMap(method -> Stream.of(Type.getArgumentTypes(method.descriptor()))))
        .flatMap(type -> Stream.ofNullable(program.find(type.getInternalName())))
        .filter(declared -> declared.isInput() && !declared.is(ACC_INTERFACE))
        .map(
            declared ->
                classes.stream()
                    .filter(type -> program.isSubtype(type.name(), declared.name()))
                    .toList())
        .filter(
            family ->
                family.stream()
                    .anyMatch(type -> isBean(type) || isMadeBeside(type, trusted, classes)))
        .flatMap(List::stream);
  }

  /**
   * A library's class is left alone, since trusted code may make its own objects of it for secrets.
   */
  private boolean isMadeBeside(JavaClass type, JavaClass trusted, Collection<JavaClass> classes) {
    return type.origin().equals(trusted.origin())
        && !type.isRecord()
        && !type.isEnum()
        && !has(type.header().visibleAnnotations, SETTINGS)
        && classes.stream()
            .filter(other -> other.origin().equals(trusted.origin()))
            .flatMap(other -> other.methods().stream())
            .filter(method -> method.descriptor().endsWith(")L" + type.name() + ";"))
            .map(method -> method.header().visibleAnnotations)
            .anyMatch(annotations -> has(annotations, MAKES) && !has(annotations, SETTINGS));
  }

  /**
   * A proxy has no fields to inject. So each such field of a trusted class gets a setter with its
   * annotations, which the container calls instead.
   */
  public static void addSetters(
      Inputs inputs, Classification classification, Diagnostics diagnostics) {
    Injection injection = new Injection(inputs.program(Side.HOST));
    for (String name : classification.livingOn(Side.ENCLAVE)) {
      JavaClass type = injection.program.get(name);
      for (JavaClass above : injection.program.lineage(type)) {
        if (classification.isNeutral(above) && !injection.injectedFields(above).isEmpty()) {
          diagnostics.error(
              type.place(),
              "this trusted class inherits the injected field "
                  + injection.injectedFields(above).getFirst().name
                  + " from "
                  + above
                  + ", and only its proxy would get the value",
              "Inject it through a constructor or a setter, or mark that class @Trusted too.");
        }
      }
      Optional<JavaMethod> unmarked = injection.unmarkedConstructor(type);
      if (!injection.injectedFields(type).isEmpty() || unmarked.isPresent()) {
        ClassNode node = type.copy();
        node.methods.stream()
            .filter(
                method ->
                    unmarked
                        .filter(found -> found.signature().equals(method.name + method.desc))
                        .isPresent())
            .forEach(constructor -> constructor.visitAnnotation("L" + AUTOWIRED + ";", true));
        injection.injectedFields(type).forEach(field -> node.methods.add(setter(type, field)));
        inputs.add(type.rewritten(node));
      }
    }
    diagnostics.stopOnErrors();
  }

  /** Spring takes a class's only constructor unasked, but a proxy has a second one. */
  private Optional<JavaMethod> unmarkedConstructor(JavaClass type) {
    return type.methods().stream()
        .filter(
            method ->
                method.isConstructor() && !method.descriptor().equals("()V") && isInjected(method))
        .filter(
            method ->
                !has(method.header().visibleAnnotations, INJECTED)
                    && program.find(AUTOWIRED) != null)
        .findFirst();
  }

  private static MethodNode setter(JavaClass owner, FieldNode field) {
    Type type = Type.getType(field.desc);
    MethodNode setter =
        new MethodNode(
            ACC_PRIVATE,
            SETTER + field.name,
            "(" + field.desc + ")V",
            field.signature == null ? null : "(" + field.signature + ")V",
            null);
    setter.visibleAnnotations = field.visibleAnnotations;
    // Among several beans of a type, the container picks by this name.
    setter.visitParameter(field.name, 0);
    setter.visitVarInsn(ALOAD, 0);
    setter.visitVarInsn(type.getOpcode(Opcodes.ILOAD), 1);
    setter.visitFieldInsn(PUTFIELD, owner.name(), field.name, field.desc);
    setter.visitInsn(Opcodes.RETURN);
    setter.visitMaxs(1 + type.getSize(), 1 + type.getSize());
    return setter;
  }

  private boolean has(@Nullable List<AnnotationNode> annotations, Pattern wanted) {
    return annotations != null && has(annotations, wanted, new HashSet<>());
  }

  /**
   * An annotation also counts as those that it carries, as {@code @Service} does as
   * {@code @Component}.
   */
  private boolean has(
      @Nullable List<AnnotationNode> annotations, Pattern wanted, Set<String> seen) {
    for (AnnotationNode annotation :
        Objects.requireNonNullElse(annotations, List.<AnnotationNode>of())) {
      String name = Type.getType(annotation.desc).getInternalName();
      JavaClass type = seen.add(name) ? program.find(name) : null;
      if (wanted.matcher(name).matches()
          || (type != null
              && type.isInput()
              && has(type.header().visibleAnnotations, wanted, seen))) {
        return true;
      }
    }
    return false;
  }
}

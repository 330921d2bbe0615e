package dev.cleave.partition.crossing;

import dev.cleave.CallRefusedException;
import dev.cleave.DeadlineExceededException;
import dev.cleave.StaleHandleException;

import static org.objectweb.asm.Opcodes.ACC_FINAL;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import dev.cleave.EnclaveException;
import dev.cleave.EnclaveLostException;
import dev.cleave.UnsealException;
import dev.cleave.partition.classify.Classification;
import dev.cleave.partition.reach.Reach;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Origin;
import dev.cleave.partition.read.Program;
import java.util.Collection;
import java.util.List;
import java.util.NavigableSet;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/** Says which classes one side can put where a type is declared. */
public final class Candidates {
  /** Types so general that declaring one says little about which JDK classes are meant. */
  private static final Pattern GENERAL =
      Pattern.compile(
          "java/(lang/(Object|Comparable|Cloneable|Iterable|CharSequence|Number)|io/Serializable"
              + "|util/(Collection|List|Set|Map|Queue|Deque))");

  /** Arrays that the JDK makes, where no analysed code does. */
  private static final List<String> JDK_ARRAYS =
      List.of(
          "[Z",
          "[B",
          "[C",
          "[S",
          "[I",
          "[J",
          "[F",
          "[D",
          "[Ljava/lang/String;",
          "[Ljava/lang/Object;");

  /** Cleave's own runtime throws them on either side, where no analysed code does. */
  private static final List<String> OWN_EXCEPTIONS =
      Stream.of(EnclaveException.class, EnclaveLostException.class, UnsealException.class, CallRefusedException.class, DeadlineExceededException.class, StaleHandleException.class)
          .map(Type::getInternalName)
          .toList();

  private final Program program;
  private final JdkTypes jdkTypes;
  private final Classification classification;
  private final Reach sender;
  private final Predicate<JavaClass> inPlay;

  /**
   * Looks at one side as it has been analysed so far.
   *
   * @param inPlay whether a library's class may stand for a JDK type. Without that limit, a
   *     parameter of type {@code List} would pull each list of the host's framework into the
   *     enclave.
   */
  public Candidates(
      Forms forms, Classification classification, Reach sender, Predicate<JavaClass> inPlay) {
    this.program = forms.program();
    this.jdkTypes = forms.jdkTypes();
    this.classification = classification;
    this.sender = sender;
    this.inPlay = inPlay;
  }

  static boolean isGeneral(String declared) {
    return GENERAL.matcher(declared).matches();
  }

  NavigableSet<String> of(String declared) {
    NavigableSet<String> found = new TreeSet<>();
    if (declared.startsWith("[") || program.isSubtype("[I", declared)) {
      addArrays(declared, found);
    }
    JavaClass type = program.find(declared);
    if (type == null) {
      return found;
    }
    addDeclared(type, found);
    for (JavaClass instance : sender.instancesOf(declared)) {
      boolean constantBody =
          !instance.isEnum() && program.isSubtype(instance.name(), "java/lang/Enum");
      if (instance.isInput()
          && (instance.isConcrete() || instance.isEnum())
          && !constantBody
          && (!type.isJdk() || (inPlay.test(instance) && !isLibraryCollection(instance)))) {
        found.add(instance.name());
      }
    }
    if (type.isJdk()) {
      addJdk(declared, found);
    }
    if (program.isSubtype(declared, Program.THROWABLE)) {
      OWN_EXCEPTIONS.stream().filter(own -> program.isSubtype(own, declared)).forEach(found::add);
    }
    return found;
  }

  /**
   * Whether objects of a type may exist that have no class of the program: lambdas, or the JDK's.
   */
  boolean hasUnnamedObjects(JavaClass declared) {
    if (sender.hasUnknownCode() && canBeImplementedAnywhere(declared)) {
      return true;
    }
    // Every sorted map could have a comparator, and few have.
    if (declared.name().equals("java/util/Comparator")) {
      return sender.mentioned().containsKey(declared.name()) && inPlay.test(declared);
    }
    boolean dynamicProxies =
        declared.is(ACC_INTERFACE) && sender.mentioned().containsKey("java/lang/reflect/Proxy");
    return !declared.isInput()
        || dynamicProxies
        || sender.instancesOf(declared.name()).stream()
            .anyMatch(instance -> sender.lambdas().containsKey(instance.name()));
  }

  /** A type that is not public can still be, through a public subtype. */
  private boolean canBeImplementedAnywhere(JavaClass declared) {
    return declared.is(ACC_PUBLIC)
        || program.classes().stream()
            .anyMatch(
                type ->
                    type.is(ACC_PUBLIC)
                        && !type.is(ACC_FINAL)
                        && type.origin().equals(declared.origin())
                        && program.isSubtype(type.name(), declared.name()));
  }

  /**
   * Where a JDK type is declared, it crosses as a plain list, set or map, and not by its private
   * fields.
   */
  private boolean isLibraryCollection(JavaClass type) {
    return !classification.isApplication(type)
        && classification.isNeutral(type)
        && Stream.of("java/util/List", "java/util/Set", "java/util/Map", "java/util/Map$Entry")
            .anyMatch(plain -> program.isSubtype(type.name(), plain));
  }

  /** Reflection may make the declared class, or one that it permits, where no code does. */
  private void addDeclared(JavaClass type, Set<String> found) {
    if (type.isEnum() || (type.isConcrete() && !type.isJdk() && classification.isNeutral(type))) {
      found.add(type.name());
    } else if (type.header().permittedSubclasses != null && !type.isJdk()) {
      type.header().permittedSubclasses.stream()
          .map(program::find)
          .filter(Objects::nonNull)
          .forEach(permitted -> addDeclared(permitted, found));
    }
  }

  private void addArrays(String declared, Set<String> found) {
    Stream.of(List.of(declared), JDK_ARRAYS, sender.instances().keySet())
        .flatMap(Collection::stream)
        .filter(name -> name.startsWith("[") && program.isSubtype(name, declared))
        .filter(name -> name.equals(declared) || isElementInPlay(name))
        .forEach(found::add);
  }

  private boolean isElementInPlay(String array) {
    Type element = Type.getType(array).getElementType();
    JavaClass type = TypeUse.isReference(element) ? program.find(element.getInternalName()) : null;
    return !TypeUse.isReference(element)
        || JDK_ARRAYS.contains(array)
        || (type != null && inPlay.test(type));
  }

  private void addJdk(String declared, Set<String> found) {
    List<JavaClass> named =
        sender.mentioned().keySet().stream()
            .map(program::find)
            .filter(type -> type != null && type.isJdk())
            .toList();
    for (JdkTypes.Row row : jdkTypes.rowsFor(declared)) {
      boolean isNamed =
          sender.mentioned().containsKey(row.name())
              || (row.subtypes()
                  && named.stream().anyMatch(type -> program.isSubtype(type.name(), row.name())));
      if (row.common() || isNamed || !isGeneral(declared) || mayBeMadeUnseen(row)) {
        found.add(row.name());
      }
    }
    boolean throwable = program.isSubtype(declared, Program.THROWABLE);
    Set<String> modules = new TreeSet<>(throwable ? Set.of("java.base") : Set.of());
    for (JavaClass type : named) {
      if (throwable && type.origin() instanceof Origin.JdkModule module) {
        modules.add(module.name());
      }
      if ((type.isEnum() || program.isSubtype(type.name(), Program.THROWABLE))
          && program.isSubtype(type.name(), declared)
          && inPlay.test(type)) {
        found.add(type.name());
      }
    }
    modules.stream()
        .flatMap(module -> jdkTypes.throwables(module).stream())
        .filter(name -> program.isSubtype(name, declared) && inPlayAsThrown(program.get(name)))
        .forEach(found::add);
  }

  /** A row of another module would bring that module into each library's image. */
  private boolean mayBeMadeUnseen(JdkTypes.Row row) {
    return sender.hasUnknownCode() && "java.base".equals(program.jdk().moduleOf(row.name()));
  }

  private boolean inPlayAsThrown(JavaClass type) {
    return type.isConcrete()
        && (type.origin().equals(new Origin.JdkModule("java.base")) || inPlay.test(type));
  }
}

package dev.cleave.partition.leak.rule;

import static java.util.stream.Collectors.joining;
import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.INVOKEINTERFACE;

import dev.cleave.partition.crossing.TypeUse;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Table;
import dev.cleave.partition.read.Use;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/** The table of rules, for the classes of one program. */
public final class Rules {
  private record Line(Pattern names, Pattern parameters, List<String> flows) {
    static Line parse(List<String> row) {
      String head = row.getFirst();
      int open = head.replace("(?", "  ").indexOf('(');
      return new Line(
          Pattern.compile(open < 0 ? head : head.substring(0, open)),
          Pattern.compile(open < 0 ? ".*" : head.substring(open)),
          row.subList(1, row.size()));
    }

    boolean matches(String name, String types) {
      return names.matcher(name).matches() && parameters.matcher(types).matches();
    }
  }

  private static final Pattern ABOVE_VALUES =
      Pattern.compile("java/lang/(Object|CharSequence|Comparable|Number|Enum)");

  private final Program program;
  private final Unfollowed unfollowed;
  private final Pattern values;
  private final Map<String, List<Line>> lines = new HashMap<>();
  private final Set<String> replaced = new HashSet<>();
  private final Map<Use, Rule> rules = new HashMap<>();
  private final Map<String, Boolean> valueTypes = new HashMap<>();

  public Rules(Program program) {
    this(program, Unfollowed.NONE);
  }

  public Rules(Program program, Unfollowed unfollowed) {
    this.program = program;
    this.unfollowed = unfollowed;
    List<String> patterns = new ArrayList<>();
    List<String> owners = List.of();
    for (List<String> row : Table.rows(Rules.class, "flow-rules.txt")) {
      List<String> rest = row.subList(1, row.size());
      switch (row.getFirst()) {
        case "value" -> patterns.addAll(rest);
        case "in" -> owners = rest;
        case "replace" -> {
          owners = rest;
          replaced.addAll(rest);
        }
        default -> {
          Line line = Line.parse(row);
          owners.forEach(owner -> lines.computeIfAbsent(owner, _ -> new ArrayList<>()).add(line));
        }
      }
    }
    values = Pattern.compile(String.join("|", patterns));
  }

  public Unfollowed unfollowed() {
    return unfollowed;
  }

  /** Whether rules stand for its code. All that is said of the JDK's classes then holds for it. */
  public boolean isOpaque(JavaClass type) {
    return type.isJdk()
        || type.name().startsWith("dev/cleave/store/")
        || unfollowed.classes().contains(type.name());
  }

  /** Whether its objects never change and hold no others. */
  public boolean isValue(String type) {
    return valueTypes.computeIfAbsent(
        type,
        _ -> {
          JavaClass found = type.startsWith("[") ? null : program.find(type);
          return values.matcher(type).matches()
              || (found != null && isOpaque(found) && found.isEnum());
        });
  }

  /** Whether an object of the type may be changed, or hold others. */
  public boolean holdsThings(Type type) {
    return TypeUse.isReference(type) && !isValue(type.getInternalName());
  }

  /** Whether the enclave can list what an object of the type holds, as it runs. */
  public boolean isOpen(String type) {
    return type.startsWith("[")
        || Stream.of(
                "java/lang/Throwable",
                "java/util/Collection",
                "java/util/Map",
                "java/util/Map$Entry",
                "java/util/Optional",
                "java/util/concurrent/atomic/AtomicReference")
            .anyMatch(open -> program.isSubtype(type, open));
  }

  /** Whether a value may stand where the type is declared. */
  public boolean takesValues(String type) {
    return isValue(type) || ABOVE_VALUES.matcher(type).matches();
  }

  /** Whether a rule stands for a method that is not the JDK's. */
  public boolean replaces(JavaMethod method) {
    String owner = method.owner().name();
    return replaced.contains(owner) && find(owner, method.name(), method.descriptor()).isPresent();
  }

  /** Whether a static field is standard output or error. */
  public boolean isOutput(String owner, String field) {
    return find(owner, field, "()V").filter(line -> line.flows().contains("r&output")).isPresent();
  }

  public Rule of(Use use) {
    return rules.computeIfAbsent(
        use,
        _ -> {
          JavaMethod declared = program.resolve(use.owner(), use.signature());
          if (declared != null && isLibrarysOwn(declared)) {
            boolean connects = unfollowed.connecting().contains(declared.owner().name());
            return Rule.parse(
                use, new DefaultRule(this, program, use).ofLibrary(declared, connects));
          }
          List<String> words = new ArrayList<>(written(use).orElse(List.of("default")));
          if (words.remove("default")) {
            words.addAll(new DefaultRule(this, program, use).flows());
          }
          return Rule.parse(use, words);
        });
  }

  /** Whether it is of a library that is not followed, and the JDK says nothing of what it does. */
  private boolean isLibrarysOwn(JavaMethod method) {
    return unfollowed.classes().contains(method.owner().name())
        && !replaces(method)
        && (!method.isVirtual()
            || program.ancestors(method.owner().name()).stream()
                .noneMatch(type -> type.isJdk() && type.method(method.signature()) != null));
  }

  /** Whether the table says that a call yields a new secret. */
  public boolean isSource(Use use) {
    return written(use).orElse(List.of()).stream().anyMatch(flow -> flow.startsWith("secret>"));
  }

  public boolean declassifies(Use use) {
    return written(use).orElse(List.of()).stream().anyMatch(flow -> flow.endsWith(">declassified"));
  }

  /** The rule in the table, if there is one. */
  private Optional<List<String>> written(Use use) {
    String owner = use.owner();
    boolean skipsObject = use.name().equals("<init>") || !use.hasReceiver();
    Stream<String> supertypes =
        owner.startsWith("[") ? Stream.empty() : program.supertypes(owner).stream();
    return Stream.concat(
            supertypes.filter(type -> !type.equals(Program.OBJECT)),
            skipsObject && !owner.equals(Program.OBJECT)
                ? Stream.empty()
                : Stream.of(Program.OBJECT))
        .flatMap(type -> find(type, use.name(), use.descriptor()).stream())
        .findFirst()
        .map(Line::flows);
  }

  private Optional<Line> find(String owner, String name, String descriptor) {
    List<Line> own = lines.get(owner);
    if (own == null) {
      return Optional.empty();
    }
    String types =
        Stream.of(Type.getArgumentTypes(descriptor))
            .map(type -> type.getClassName().substring(type.getClassName().lastIndexOf('.') + 1))
            .collect(joining(","));
    return own.stream().filter(line -> line.matches(name, types)).findFirst();
  }

  /** The one abstract method of a functional interface. */
  public Optional<Use> function(String type) {
    JavaClass found = type.startsWith("[") ? null : program.find(type);
    if (found == null || !found.is(ACC_INTERFACE)) {
      return Optional.empty();
    }
    JavaClass object = program.get(Program.OBJECT);
    List<JavaMethod> open =
        program.ancestors(type).stream()
            .flatMap(ancestor -> ancestor.methods().stream())
            .filter(method -> method.is(ACC_ABSTRACT) && object.method(method.signature()) == null)
            .filter(method -> method.equals(program.select(found, method.signature())))
            .toList();
    return open.stream().map(JavaMethod::name).distinct().count() == 1
        ? Optional.of(
            new Use(INVOKEINTERFACE, type, open.getFirst().name(), open.getFirst().descriptor()))
        : Optional.empty();
  }

  /** Whether an argument of the type is there to be called, and not to be read or closed. */
  public boolean isFunction(Type type) {
    return TypeUse.isReference(type)
        && !isValue(type.getInternalName())
        && !type.getInternalName().matches("java/\\w+/(Iterable|Comparable|\\w*Closeable|Readable)")
        && function(type.getInternalName()).isPresent();
  }
}

package dev.cleave.partition.crossing;

import static org.objectweb.asm.Opcodes.ACC_BRIDGE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Table;
import java.util.Collection;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.UnaryOperator;
import org.objectweb.asm.Type;

/** The JDK classes that cross as data, from the tables beside this class. */
public final class JdkTypes {
  /** A line of {@code jdk-types.txt}, which explains the flags. */
  public record Row(
      String name,
      boolean common,
      boolean family,
      boolean subtypes,
      boolean alone,
      List<String> how) {}

  private final Program program;
  private final Map<String, Row> rows = new LinkedHashMap<>();
  private final Map<String, List<String>> exceptions = new HashMap<>();
  private final Map<String, List<String>> throwablesByModule = new HashMap<>();

  JdkTypes(Program program) {
    this.program = program;
    for (List<String> row : Table.rows(JdkTypes.class, "jdk-types.txt")) {
      String name = row.get(0).replace('.', '/');
      String flags = row.get(1);
      boolean subtypes = flags.contains("subtypes");
      rows.put(
          name,
          new Row(
              name,
              flags.contains("common"),
              subtypes || flags.contains("family") || flags.contains("alone"),
              subtypes,
              flags.contains("alone"),
              row.subList(2, row.size())));
    }
    for (List<String> row : Table.rows(JdkTypes.class, "jdk-exceptions.txt")) {
      exceptions.put(row.getFirst().replace('.', '/'), row.subList(1, row.size()));
    }
  }

  /** In the table's order, which decides between families. */
  public Collection<Row> rows() {
    return rows.values();
  }

  public boolean isFamily(String name) {
    return rows.containsKey(name) && rows.get(name).family();
  }

  /** The rows whose objects can stand where a type is declared. */
  List<Row> rowsFor(String declared) {
    return rows.values().stream()
        .filter(row -> !row.alone() || row.name().equals(declared))
        .filter(
            row ->
                program.isSubtype(row.name(), declared)
                    || (row.subtypes() && program.isSubtype(declared, row.name())))
        .toList();
  }

  Optional<Form> form(JavaClass type) {
    return Optional.ofNullable(rows.get(type.name()))
        .map(row -> form(type, row.how().getFirst(), row.how().subList(1, row.how().size())));
  }

  private Form form(JavaClass type, String how, List<String> words) {
    if (!how.contains("#")) {
      return constructed(type, how.equals("new") ? "<init>" : how, words);
    }
    return Form.written(
        how,
        words.stream().filter(word -> !word.matches("[+*].*")).toList(),
        words.stream()
            .filter(word -> word.startsWith("+"))
            .map(word -> part(word.substring(1).replace('.', '/')))
            .toList(),
        words.stream()
            .filter(word -> word.startsWith("*"))
            .map(word -> TypeUse.of(word.substring(1).replace('.', '/')))
            .toList());
  }

  private static UnaryOperator<TypeUse> part(String text) {
    String[] names = text.split("[<>]", -1);
    return whole ->
        names.length == 1
            ? TypeUse.of(text)
            : new TypeUse(
                names[0],
                List.of(
                    names[1].equals("0") ? whole.arguments().getFirst() : TypeUse.of(names[1])));
  }

  /** How to rebuild the JDK's part of an exception, or nothing if that would lose its message. */
  Optional<Form.Constructed> exceptionBase(JavaClass type) {
    for (JavaClass at : program.lineage(type)) {
      List<String> getters = exceptions.get(at.name());
      if (getters != null) {
        return Optional.of(constructed(at, "<init>", getters));
      }
      if (at.isJdk()
          && !at.instanceFields().isEmpty()
          && at.method("getMessage()Ljava/lang/String;") != null) {
        break;
      }
    }
    return Optional.empty();
  }

  /** The exceptions that a module's code may throw. */
  List<String> throwables(String module) {
    return throwablesByModule.computeIfAbsent(
        module,
        _ ->
            program.jdk().classNames(module).stream()
                .filter(
                    name ->
                        name.endsWith("Exception")
                            || name.endsWith("Error")
                            || name.equals(Program.THROWABLE))
                .filter(name -> program.isSubtype(name, Program.THROWABLE))
                .toList());
  }

  private Form.Constructed constructed(JavaClass type, String factoryName, List<String> getters) {
    List<Slot> all =
        getters.stream().map(name -> Slot.of(type, getter(type, name.replace("+", "")))).toList();
    List<Slot> slots =
        all.subList(0, (int) getters.stream().filter(name -> !name.startsWith("+")).count());
    JavaMethod factory =
        type.methods().stream()
            .filter(
                method ->
                    method.name().equals(factoryName)
                        && method.is(ACC_PUBLIC)
                        && misfit(method, slots) >= 0)
            .min(Comparator.comparingInt(method -> misfit(method, slots)))
            .orElseThrow(
                () -> new IllegalStateException(type + " has no " + factoryName + getters));
    return new Form.Constructed(factory, all);
  }

  private JavaMethod getter(JavaClass type, String name) {
    return program.ancestors(type.name()).stream()
        .flatMap(ancestor -> ancestor.methods().stream())
        .filter(method -> method.signature().startsWith(name + "()") && !method.is(ACC_BRIDGE))
        .findFirst()
        .orElseThrow(() -> new IllegalStateException(type + " has no getter " + name));
  }

  /** How many arguments need widening, or -1 if the method cannot take the slots. */
  private int misfit(JavaMethod method, List<Slot> slots) {
    Type[] parameters = Type.getArgumentTypes(method.descriptor());
    int widened = 0;
    for (int i = 0; i < parameters.length && parameters.length == slots.size(); i++) {
      Type given = slots.get(i).type();
      boolean widens = given.equals(Type.INT_TYPE) && parameters[i].equals(Type.LONG_TYPE);
      boolean references = TypeUse.isReference(given) && TypeUse.isReference(parameters[i]);
      boolean fits =
          references
              ? program.isSubtype(given.getInternalName(), parameters[i].getInternalName())
              : (widens || given.equals(parameters[i]));
      if (!fits) {
        return -1;
      }
      widened += given.equals(parameters[i]) ? 0 : 1;
    }
    return parameters.length == slots.size() ? widened : -1;
  }
}

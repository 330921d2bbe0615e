package dev.cleave.partition.hint;

import static org.objectweb.asm.Opcodes.ACC_PUBLIC;

import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Table;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The reflection of libraries that ship no rules of their own. */
public final class LibraryRules {
  private static final String PROVIDER = "java/security/Provider";
  private static final Pattern SERVICE = Pattern.compile("javax?/(security|crypto|net/ssl)/.*Spi");

  private static final List<List<String>> COVERED =
      Table.rows(LibraryRules.class, "covered-reflection.txt");

  private LibraryRules() {}

  /** Whether the rules keep all that a method's reflection needs. */
  public static boolean cover(JavaMethod method) {
    return COVERED.contains(List.of(method.owner() + "#" + method.name()));
  }

  static List<Hint> read(Program program, Trace trace) {
    List<JavaClass> inputs = program.classes().stream().filter(JavaClass::isInput).toList();
    List<List<String>> rows =
        Table.rows(LibraryRules.class, "library-rules.txt").stream()
            .filter(row -> program.find(row.getFirst()) != null)
            .toList();
    List<Hint> hints = new ArrayList<>();
    for (JavaClass type : inputs) {
      rows.stream()
          .filter(row -> program.isSubtype(type.name(), row.getFirst()))
          .forEach(row -> addRow(hints, program, type, row));
      // A trace of a provider says more exactly which of its algorithms are used.
      if (type.isConcrete()
          && program.isSubtype(type.name(), PROVIDER)
          && trace.all(Trace.RUN + type + "#<init>").isEmpty()) {
        inputs.stream()
            .filter(other -> other.origin().equals(type.origin()) && isAlgorithm(program, other))
            .forEach(algorithm -> addAlgorithm(hints, type, algorithm));
      }
    }
    return hints;
  }

  private static void addRow(List<Hint> hints, Program program, JavaClass type, List<String> row) {
    String trigger = row.get(1);
    Predicate<String> names = Pattern.compile(row.get(2)).asMatchPredicate();
    List<? extends Hint.When> conditions =
        trigger.equals("used")
            ? List.of(new Hint.ClassUsed(type.name()))
            : type.methods().stream()
                .filter(method -> method.name().equals(trigger))
                .map(Hint.Runs::new)
                .toList();
    String why = "its library calls it by reflection";
    for (Hint.When when : conditions) {
      Stream.concat(Stream.of(""), row.stream().skip(3))
          .flatMap(suffix -> Stream.ofNullable(program.find(type.name() + suffix)))
          .forEach(
              holder ->
                  hints.add(
                      new Hint(
                          when,
                          holder.name(),
                          Need.INITIALIZED,
                          method ->
                              (method.is(ACC_PUBLIC) && names.test(method.name()))
                                  || (method.isConstructor()
                                      && holder.isConcrete()
                                      && names.test(method.signature())),
                          why)));
    }
  }

  /**
   * A provider computes the names of its algorithms' classes, and Bouncy Castle's those of its
   * tables too.
   */
  private static boolean isAlgorithm(Program program, JavaClass type) {
    return type.isConcrete()
        && type.is(ACC_PUBLIC)
        && (type.name().endsWith("$Mappings")
            || program.supertypes(type.name()).stream().anyMatch(SERVICE.asMatchPredicate()));
  }

  private static void addAlgorithm(List<Hint> hints, JavaClass provider, JavaClass algorithm) {
    for (JavaMethod constructor :
        provider.methods().stream().filter(JavaMethod::isConstructor).toList()) {
      hints.add(
          new Hint(
              new Hint.Runs(constructor),
              algorithm.name(),
              Need.INSTANCES,
              method -> method.isConstructor() && method.is(ACC_PUBLIC),
              "it may be one of this provider's algorithms, and no trace says otherwise"));
    }
  }
}

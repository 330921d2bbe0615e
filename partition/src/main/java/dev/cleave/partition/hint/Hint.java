package dev.cleave.partition.hint;

import dev.cleave.partition.read.Container;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Origin;
import dev.cleave.partition.read.Program;
import java.util.List;
import java.util.function.Predicate;

/**
 * Reflection uses a class, and calls some of its own methods with any arguments.
 *
 * @param className an internal name
 * @param why a clause, such as "cleave.toml keeps it"
 */
public record Hint(
    When when, String className, Need need, Predicate<JavaMethod> methods, String why) {
  public static final When ALWAYS = new Always();

  /** The condition under which a hint holds. */
  public sealed interface When {}

  /** None. */
  public record Always() implements When {}

  /** A member of the class is used. */
  public record ClassUsed(String className) implements When {}

  /** A member of any class in the jar is used. */
  public record JarUsed(Container jar) implements When {}

  /** An object of a JDK class is made. An analysis that cannot tell takes it to be so. */
  public record JdkClassMade(String className) implements When {}

  /** The method runs. */
  public record Runs(JavaMethod method) implements When {}

  /** The conditions that a class's use meets. */
  public static List<When> metBy(JavaClass used) {
    return used.origin() instanceof Origin.Input input
        ? List.of(new ClassUsed(used.name()), new JarUsed(input.container()))
        : List.of(new ClassUsed(used.name()));
  }

  /** Any member of a class, and of its ancestors outside the JDK. */
  public static List<Hint> whole(When when, JavaClass type, Program program, String why) {
    return program.ancestors(type.name()).stream()
        .filter(ancestor -> ancestor.equals(type) || !ancestor.isJdk())
        .map(
            ancestor ->
                new Hint(
                    when,
                    ancestor.name(),
                    ancestor.equals(type) ? toUse(type) : Need.MEMBERS,
                    method -> ancestor.equals(type) || !method.isConstructor(),
                    why))
        .toList();
  }

  public static Need toUse(JavaClass type) {
    return type.isConcrete() ? Need.INSTANCES : Need.INITIALIZED;
  }
}

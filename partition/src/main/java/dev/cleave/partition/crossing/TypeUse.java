package dev.cleave.partition.crossing;

import static java.util.stream.Collectors.joining;

import dev.cleave.partition.read.Program;
import java.util.List;
import org.objectweb.asm.Type;

/**
 * A declared reference type with its type arguments. An array has its descriptor as its name, and
 * its component, unless that is primitive, as its only argument.
 */
public record TypeUse(String name, List<TypeUse> arguments) {
  public static final TypeUse OBJECT = of(Program.OBJECT);
  public static final TypeUse THROWABLE = of(Program.THROWABLE);

  public static TypeUse of(String name) {
    Type component = name.startsWith("[") ? Type.getType(name.substring(1)) : Type.VOID_TYPE;
    return new TypeUse(
        name, isReference(component) ? List.of(of(component.getInternalName())) : List.of());
  }

  static TypeUse arrayOf(TypeUse component) {
    return new TypeUse(
        "[" + Type.getObjectType(component.name).getDescriptor(), List.of(component));
  }

  public static boolean isReference(Type type) {
    return type.getSort() == Type.OBJECT || type.getSort() == Type.ARRAY;
  }

  public boolean isArray() {
    return name.startsWith("[");
  }

  /** Whether it is {@code Object}, or a container of that at any depth. */
  public boolean holdsAnything() {
    return equals(OBJECT) || arguments.stream().anyMatch(TypeUse::holdsAnything);
  }

  /**
   * Forgets arguments below a depth, so that a class like {@code A<T> { A<List<T>> next; }} ends.
   */
  TypeUse truncated(int depth) {
    return depth == 0
        ? of(name)
        : new TypeUse(
            name, arguments.stream().map(argument -> argument.truncated(depth - 1)).toList());
  }

  int depth() {
    return 1 + arguments.stream().mapToInt(TypeUse::depth).max().orElse(0);
  }

  @Override
  public String toString() {
    if (isArray() || arguments.isEmpty()) {
      return isArray() && !arguments.isEmpty()
          ? arguments.getFirst() + "[]"
          : Type.getObjectType(name).getClassName();
    }
    return arguments.stream()
        .map(TypeUse::toString)
        .collect(joining(", ", name.replace('/', '.') + "<", ">"));
  }
}

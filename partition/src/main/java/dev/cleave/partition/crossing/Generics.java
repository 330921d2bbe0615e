package dev.cleave.partition.crossing;

import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/** Carries type arguments from a declaration to the fields and parameters that they govern. */
public final class Generics {
  private static final int MAX_DEPTH = 5;

  private final Program program;

  public Generics(Program program) {
    this.program = program;
  }

  /**
   * The parameter types and then the result type, as a member of {@code holder}. Primitives are
   * empty.
   */
  public List<Optional<TypeUse>> memberTypes(TypeUse holder, JavaMethod method) {
    Signature signature = Signature.parse(method.header().signature, false);
    Map<String, TypeUse> bindings = bindings(holder, method.owner());
    signature
        .bounds()
        .forEach((variable, bound) -> bindings.put(variable, substitute(bound, bindings)));
    List<Type> erased = new ArrayList<>(List.of(Type.getArgumentTypes(method.descriptor())));
    erased.add(Type.getReturnType(method.descriptor()));
    // The signature of an inner class's constructor leaves out what the compiler added.
    boolean aligned = signature.types().size() == erased.size();
    return IntStream.range(0, erased.size())
        .mapToObj(
            i ->
                refine(
                    erased.get(i), aligned ? signature.types().get(i) : TypeUse.OBJECT, bindings))
        .toList();
  }

  Optional<TypeUse> slotType(TypeUse holder, Slot slot) {
    List<TypeUse> types = Signature.parse(slot.signature(), !slot.isGetter()).types();
    return refine(
        slot.type(),
        types.isEmpty() ? TypeUse.OBJECT : types.getLast(),
        bindings(holder, program.get(slot.owner())));
  }

  /**
   * {@code ArrayList<String>}, for the class {@code ArrayList} where {@code List<String>} is
   * declared.
   */
  TypeUse specialize(JavaClass candidate, TypeUse declared) {
    Map<String, TypeUse> bounds = signature(candidate).bounds();

    TypeUse self =
        new TypeUse(
            candidate.name(),
            bounds.keySet().stream().map(variable -> new TypeUse(variable, List.of())).toList());
    List<TypeUse> seen = viewAs(self, declared.name()).arguments();
    Map<String, TypeUse> known = new HashMap<>();
    for (int i = 0; i < Math.min(seen.size(), declared.arguments().size()); i++) {
      known.put(seen.get(i).name(), declared.arguments().get(i));
    }
    List<TypeUse> arguments = new ArrayList<>();
    bounds.forEach(
        (variable, bound) ->
            arguments.add(
                narrower(
                    known.getOrDefault(variable, TypeUse.OBJECT), substitute(bound, Map.of()))));
    return new TypeUse(candidate.name(), arguments);
  }

  /**
   * Whether a type's arguments agree with a declaration, as {@code Properties} and {@code
   * Map<String, String>} do not.
   */
  boolean fits(TypeUse candidate, TypeUse declared) {
    JavaClass type = program.get(candidate.name());
    TypeUse open =
        candidate.arguments().isEmpty()
            ? new TypeUse(
                candidate.name(),
                signature(type).bounds().keySet().stream()
                    .map(variable -> new TypeUse(variable, List.of()))
                    .toList())
            : candidate;
    List<TypeUse> seen = viewAs(open, declared.name()).arguments();
    return IntStream.range(0, Math.min(seen.size(), declared.arguments().size()))
        .allMatch(
            i ->
                isVariable(seen.get(i))
                    || declared.name().equals("java/util/Comparator")
                    || program.isSubtype(seen.get(i).name(), declared.arguments().get(i).name()));
  }

  private static boolean isVariable(TypeUse type) {
    return type.name().contains(Signature.VARIABLE);
  }

  private Optional<TypeUse> refine(Type erased, TypeUse generic, Map<String, TypeUse> bindings) {
    return TypeUse.isReference(erased)
        ? Optional.of(
            narrower(substitute(generic, bindings), TypeUse.of(erased.getInternalName()))
                .truncated(MAX_DEPTH))
        : Optional.empty();
  }

  private TypeUse narrower(TypeUse precise, TypeUse fallback) {
    return program.isSubtype(precise.name(), fallback.name()) ? precise : fallback;
  }

  private Map<String, TypeUse> bindings(TypeUse holder, JavaClass declaring) {
    return ownBindings(viewAs(holder, declaring.name()), declaring);
  }

  private static Map<String, TypeUse> ownBindings(TypeUse use, JavaClass type) {
    Map<String, TypeUse> bindings = new HashMap<>();
    signature(type)
        .bounds()
        .forEach(
            (variable, bound) ->
                bindings.put(
                    variable,
                    bindings.size() < use.arguments().size()
                        ? use.arguments().get(bindings.size())
                        : substitute(bound, Map.of())));
    return bindings;
  }

  private TypeUse viewAs(TypeUse use, String supertype) {
    JavaClass type = program.find(use.name());
    if (type == null || use.name().equals(supertype)) {
      return use;
    }
    List<TypeUse> parents = signature(type).types();
    if (parents.isEmpty()) {
      parents =
          Stream.concat(
                  Stream.ofNullable(type.header().superName), type.header().interfaces.stream())
              .map(TypeUse::of)
              .toList();
    }
    return parents.stream()
        .filter(
            parent ->
                program.isSubtype(parent.name(), supertype)
                    && !program.isSubtype(parent.name(), use.name()))
        .findFirst()
        .map(parent -> viewAs(substitute(parent, ownBindings(use, type)), supertype))
        .orElse(TypeUse.of(supertype));
  }

  private static Signature signature(JavaClass type) {
    return Signature.parse(type.header().signature, false);
  }

  private static TypeUse substitute(TypeUse type, Map<String, TypeUse> bindings) {
    if (type.name().startsWith(Signature.VARIABLE)) {
      return bindings.getOrDefault(type.name(), TypeUse.OBJECT);
    }
    List<TypeUse> arguments =
        type.arguments().stream().map(argument -> substitute(argument, bindings)).toList();
    return type.isArray() && !arguments.isEmpty()
        ? TypeUse.arrayOf(arguments.getFirst())
        : new TypeUse(type.name(), arguments);
  }
}

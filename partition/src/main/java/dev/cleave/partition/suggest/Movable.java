package dev.cleave.partition.suggest;

import static java.util.stream.Collectors.toCollection;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import dev.cleave.Neutral;
import dev.cleave.Untrusted;
import dev.cleave.boundary.Side;
import dev.cleave.partition.classify.Logging;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.NamePattern;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Program;
import java.util.Collection;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Which classes may be proposed. */
final class Movable {
  private final Inputs inputs;
  private final Program program;
  private final List<NamePattern> pinned;
  private final Set<String> starts;

  Movable(Inputs inputs, Config config, Optional<JavaClass> main) {
    this.inputs = inputs;
    program = inputs.program(Side.HOST);
    pinned =
        Stream.concat(config.untrusted().stream(), config.neutral().stream())
            .map(setting -> NamePattern.ofClasses(setting.value()))
            .toList();
    // A subclass of a trusted class must be trusted too.
    starts = main.map(type -> program.supertypes(type.name())).orElse(Set.of());
  }

  /** The class to trust so that the code of another runs inside, if there is one. */
  Optional<String> classFor(JavaClass type) {
    JavaClass unit = unitOf(type);
    return obstacle(type).isPresent() ? Optional.empty() : Optional.of(unit.toString());
  }

  Optional<String> classFor(String className) {
    return find(className).flatMap(this::classFor);
  }

  Optional<JavaClass> find(String className) {
    return Optional.ofNullable(program.find(className.replace('.', '/')));
  }

  /** Those for all of some classes, or none if one of them cannot move. */
  Set<String> classesFor(Collection<JavaClass> types) {
    return types.stream().allMatch(type -> classFor(type).isPresent())
        ? types.stream()
            .flatMap(type -> classFor(type).stream())
            .collect(toCollection(TreeSet::new))
        : Set.of();
  }

  /** Why a class cannot be trusted, as the rest of a sentence about it. */
  Optional<String> obstacle(JavaClass type) {
    JavaClass unit = unitOf(type);
    if (starts.contains(unit.name())) {
      return Optional.of("is part of the main class, which starts the host");
    } else if (!unit.isInput() || inputs.isProvided(unit) || Logging.isMachinery(unit)) {
      return Optional.of("is provided by the host");
    } else if (unit.is(ACC_INTERFACE) || program.isSubtype(unit.name(), Program.THROWABLE)) {
      return Optional.of("is an interface or an exception, which cannot be trusted");
    }
    return isPinned(type) || isPinned(unit)
        ? Optional.of("is marked untrusted or neutral")
        : Optional.empty();
  }

  private boolean isPinned(JavaClass type) {
    return type.hasAnnotation(Untrusted.class)
        || type.hasAnnotation(Neutral.class)
        || pinned.stream().anyMatch(pattern -> pattern.matches(type.name()));
  }

  /** An inner, local or anonymous class moves with the class around it. */
  private JavaClass unitOf(JavaClass type) {
    Set<JavaClass> seen = new HashSet<>();
    JavaClass at = type;
    while (seen.add(at) && isInner(at)) {
      at = Objects.requireNonNullElse(program.find(at.outerName().orElse(null)), at);
    }
    return at;
  }

  private static boolean isInner(JavaClass type) {
    return !type.isRecord()
        && !type.isEnum()
        && (type.header().outerClass != null
            || type.nesting().filter(inner -> (inner.access & ACC_STATIC) == 0).isPresent());
  }
}

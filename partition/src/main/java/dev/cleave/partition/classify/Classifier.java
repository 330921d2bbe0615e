package dev.cleave.partition.classify;

import java.util.stream.Stream;

import static java.util.stream.Collectors.joining;
import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;

import dev.cleave.Neutral;
import dev.cleave.Trusted;
import dev.cleave.Untrusted;
import dev.cleave.boundary.Side;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.NamePattern;
import dev.cleave.partition.config.Setting;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Origin;
import dev.cleave.partition.read.Program;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import org.objectweb.asm.tree.InnerClassNode;

/** Applies the annotations, the configuration and the rules for nested classes. */
public final class Classifier {
  /** Stops at a corrupt class that claims to enclose itself. */
  private static final int MAX_NESTING = 100;

  private final Program program;
  private final Diagnostics diagnostics;

  /** By class, the sides that marks give it. Empty stands for neutral. */
  private final Map<String, Set<Optional<Side>>> named = new HashMap<>();

  private final Map<String, Set<Optional<Side>>> matched = new HashMap<>();

  private Classifier(Program program, Diagnostics diagnostics) {
    this.program = program;
    this.diagnostics = diagnostics;
  }

  public static Classification classify(Inputs inputs, Config config, Diagnostics diagnostics) {
    Classifier classifier = new Classifier(inputs.program(Side.HOST), diagnostics);
    // Where the whole program is inside, its trusted classes need no proxies.
    classifier.readMarks(
        config.whole() ? List.of() : inputs.classes(),
        inputs.classes(),
        Trusted.class,
        "trusted",
        config.trusted(),
        Optional.of(Side.ENCLAVE));
    classifier.readMarks(
        inputs.classes(),
        inputs.classes(),
        Untrusted.class,
        "untrusted",
        config.untrusted(),
        Optional.of(Side.HOST));
    classifier.readMarks(
        inputs.classes(),
        inputs.classes(),
        Neutral.class,
        "neutral",
        config.neutral(),
        Optional.empty());
    diagnostics.stopOnErrors();

    classifier.markHostBeans(inputs.classes());
    Classification classification =
        new Classification(new TreeMap<>(), new HashSet<>(Set.of(inputs.containers().getFirst())), new HashSet<>());
    for (JavaClass type : inputs.classes()) {
      classifier.home(type, 0).ifPresent(side -> classification.homes().put(type.name(), side));
      if (classification.isTrusted(type) && type.origin() instanceof Origin.Input input) {
        classification.application().add(input.container());
      }
    }
    inputs.classes().forEach(type -> classifier.check(type, classification));
    classifier.findSingletons(inputs.classes(), config.singletons(), classification);
    diagnostics.stopOnErrors();
    if (classification.livingOn(Side.ENCLAVE).isEmpty()) {
      throw new BuildFailure(
          inputs.containers().getFirst().path().toString(),
          "no class is trusted among the "
              + inputs.classes().size()
              + " found, so there is nothing to put in an enclave",
          "Mark a class @dev.cleave.Trusted, list it under trusted in cleave.toml, or name it with"
              + " --trusted.");
    }
    return classification;
  }

  private void findSingletons(Collection<JavaClass> classes, List<Setting> settings, Classification classification) {
    Injection injection = new Injection(program);
    classes.stream()
        .filter(classification::isTrusted)
        .filter(type -> isMarkedSingleton(type) || injection.isSingleton(type))
        .forEach(type -> classification.singletons().add(type.name()));
    for (Setting setting : settings) {
      List<JavaClass> found = Names.match("singletons", setting, classes, diagnostics);
      found.stream().filter(classification::isTrusted).forEach(type -> classification.singletons().add(type.name()));
      if (!found.isEmpty() && found.stream().noneMatch(classification::isTrusted)) {
        diagnostics.error(
            setting.place(),
            "singletons names \"" + setting.value() + "\", which is not trusted",
            "Make it trusted, or remove it.");
      }
    }
  }

  private static boolean isMarkedSingleton(JavaClass type) {
    return Stream.ofNullable(type.header().invisibleAnnotations)
        .flatMap(List::stream)
        .filter(annotation -> annotation.desc.equals(Trusted.class.descriptorString()))
        .anyMatch(annotation -> List.of("singleton", true).equals(annotation.values));
  }

  private void markHostBeans(Collection<JavaClass> classes) {
    Injection injection = new Injection(program);
    classes.stream()
        .filter(type -> home(type, 0).equals(Optional.of(Side.ENCLAVE)))
        .flatMap(type -> injection.hostBeansOf(type, classes))
        .filter(bean -> !named.containsKey(bean.name()) && home(bean, 0).isEmpty())
        .toList()
        .forEach(bean -> mark(named, bean, Optional.of(Side.HOST)));
  }

  private void readMarks(
      Collection<JavaClass> annotated,
      Collection<JavaClass> classes,
      Class<?> annotation,
      String key,
      List<Setting> settings,
      Optional<Side> side) {
    annotated.stream()
        .filter(type -> type.hasAnnotation(annotation))
        .forEach(type -> mark(named, type, side));
    for (Setting setting : settings) {
      boolean exact = side.isEmpty() || NamePattern.ofClasses(setting.value()).isExact();
      Names.match(key, setting, classes, diagnostics)
          .forEach(type -> mark(exact ? named : matched, type, side));
    }
  }

  private static void mark(
      Map<String, Set<Optional<Side>>> marks, JavaClass type, Optional<Side> side) {
    marks.computeIfAbsent(type.name(), _ -> new LinkedHashSet<>()).add(side);
  }

  private Optional<Side> home(JavaClass type, int depth) {
    if (named.containsKey(type.name())) {
      return only(type, named);
    }
    if (type.is(ACC_INTERFACE) || isThrowable(type)) {
      return Optional.empty();
    }
    JavaClass outer = program.find(type.outerName().orElse(null));
    if (outer == null) {
      return only(type, matched);
    }
    return depth < MAX_NESTING && followsOuter(type, outer)
        ? home(outer, depth + 1)
        : Optional.empty();
  }

  private Optional<Side> only(JavaClass type, Map<String, Set<Optional<Side>>> marks) {
    Set<Optional<Side>> sides = marks.getOrDefault(type.name(), Set.of(Optional.empty()));
    if (sides.size() > 1) {
      String words =
          sides.stream()
              .map(side -> side.map(Classification::word).orElse("neutral"))
              .collect(joining(" and "));
      diagnostics.error(
          type.place(), "this class is marked both " + words, "Remove one of the marks.");
    }
    return sides.iterator().next();
  }

  private static boolean followsOuter(JavaClass type, JavaClass outer) {
    // javac keeps the switch tables of a whole source file in one synthetic class.
    if (type.isRecord()
        || type.isEnum()
        || (type.is(ACC_SYNTHETIC) && type.methods().stream().noneMatch(JavaMethod::isVirtual))) {
      return false;
    }
    InnerClassNode nesting = type.nesting().orElse(null);
    boolean companion =
        type.isKotlin()
            && nesting != null
            && nesting.innerName != null
            && outer.field(nesting.innerName) != null;
    int access = nesting == null ? 0 : nesting.access;
    return companion
        || type.header().outerClass != null
        || (access & ACC_STATIC) == 0
        || (access & ACC_PRIVATE) != 0;
  }

  private boolean isThrowable(JavaClass type) {
    return program.isSubtype(type.name(), Program.THROWABLE);
  }

  private void check(JavaClass type, Classification classification) {
    String place = type.place();
    Optional<Side> home = classification.home(type.name());
    Optional<Side> inherited = classification.home(type.header().superName);
    if (inherited.isPresent() && !inherited.equals(home)) {
      String word = Classification.word(inherited.get());
      diagnostics.error(
          place,
          "this class extends the "
              + word
              + " "
              + program.get(type.header().superName)
              + " and is not "
              + word
              + " itself",
          "Mark it "
              + Classification.annotation(inherited.get())
              + " too, or let it hold such an object in a field.");
    } else if (home.isPresent()) {
      String word = Classification.word(home.get());
      if (type.is(ACC_INTERFACE)) {
        diagnostics.error(
            place,
            "an interface cannot be " + word + ": it has no state to keep",
            "Mark the classes that implement it.");
      } else if (isThrowable(type)) {
        diagnostics.error(
            place,
            "an exception cannot be " + word + ": it crosses as a copy",
            "Remove the mark, and keep secrets out of it.");
      } else {
        checkSupertypes(type, word);
      }
    }
  }

  private void checkSupertypes(JavaClass type, String word) {
    for (String supertype : program.supertypes(type.name())) {
      if (program.find(supertype) == null) {
        diagnostics.error(
            type.place(),
            "this "
                + word
                + " class has the supertype "
                + supertype.replace('/', '.')
                + ", which is in none of the jars",
            "Add its jar with --classpath.");
        return;
      }
    }
  }
}

package dev.cleave.partition.classify;

import static org.objectweb.asm.Opcodes.ACC_INTERFACE;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;
import static org.objectweb.asm.Opcodes.ACC_PROTECTED;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;
import static org.objectweb.asm.Opcodes.ACC_SYNTHETIC;

import dev.cleave.Neutral;
import dev.cleave.Trusted;
import dev.cleave.boundary.Side;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.NamePattern;
import dev.cleave.partition.config.Setting;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.read.Container;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Origin;
import dev.cleave.partition.read.Program;
import java.util.Collection;
import java.util.HashSet;
import java.util.Set;
import java.util.SortedSet;
import java.util.TreeSet;

/** Applies the annotations, the configuration and the rules for nested classes. */
public final class Classifier {
  private final Program program;
  private final Diagnostics diagnostics;
  private final Set<String> named = new HashSet<>();
  private final Set<String> matched = new HashSet<>();
  private final Set<String> neutral = new HashSet<>();

  private Classifier(Program program, Diagnostics diagnostics) {
    this.program = program;
    this.diagnostics = diagnostics;
  }

  public static Classification classify(Inputs inputs, Config config, Diagnostics diagnostics) {
    Classifier classifier = new Classifier(inputs.program(Side.HOST), diagnostics);
    classifier.readMarks(inputs.classes(), config);
    diagnostics.stopOnErrors();

    SortedSet<String> trusted = new TreeSet<>();
    Set<Container> application = new HashSet<>(Set.of(inputs.containers().getFirst()));
    for (JavaClass type : inputs.classes()) {
      if (classifier.isTrusted(type, 0) && type.origin() instanceof Origin.Input input) {
        trusted.add(type.name());
        application.add(input.container());
      }
    }
    Classification classification = new Classification(trusted, application);
    inputs.classes().forEach(type -> classifier.check(type, classification));
    diagnostics.stopOnErrors();
    if (trusted.isEmpty()) {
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

  private void readMarks(Collection<JavaClass> classes, Config config) {
    for (JavaClass type : classes) {
      if (type.hasAnnotation(Trusted.class)) {
        named.add(type.name());
      }
      if (type.hasAnnotation(Neutral.class)) {
        neutral.add(type.name());
      }
    }
    for (Setting setting : config.trusted()) {
      Set<String> into = NamePattern.ofClasses(setting.value()).isExact() ? named : matched;
      Names.match("trusted", setting, classes, diagnostics).forEach(type -> into.add(type.name()));
    }
    for (Setting setting : config.neutral()) {
      Names.match("neutral", setting, classes, diagnostics)
          .forEach(type -> neutral.add(type.name()));
    }
  }

  private boolean isTrusted(JavaClass type, int depth) {
    if (named.contains(type.name())) {
      return true;
    }
    if (neutral.contains(type.name()) || type.is(ACC_INTERFACE) || isThrowable(type)) {
      return false;
    }
    JavaClass outer = program.find(type.outerName().orElse(null));
    if (outer == null) {
      return matched.contains(type.name());
    }
    // The depth stops a corrupt class that claims to enclose itself.
    return depth < 100 && followsOuter(type) && isTrusted(outer, depth + 1);
  }

  private static boolean followsOuter(JavaClass type) {
    // javac keeps the switch tables of a whole source file in one synthetic class.
    if (type.isRecord()
        || type.isEnum()
        || (type.is(ACC_SYNTHETIC) && type.methods().stream().noneMatch(JavaMethod::isVirtual))) {
      return false;
    }
    int access = type.nesting().map(inner -> inner.access).orElse(0);
    return type.header().outerClass != null
        || (access & ACC_STATIC) == 0
        || (access & ACC_PRIVATE) != 0;
  }

  private boolean isThrowable(JavaClass type) {
    return program.isSubtype(type.name(), Program.THROWABLE);
  }

  private void check(JavaClass type, Classification classification) {
    String place = type.place();
    if (!classification.isTrusted(type)) {
      if (classification.isTrusted(type.header().superName)) {
        diagnostics.error(
            place,
            "this class extends the trusted "
                + program.get(type.header().superName)
                + " and is not trusted itself",
            "Mark it @Trusted too, or let it hold the trusted object in a field.");
      }
    } else if (neutral.contains(type.name())) {
      diagnostics.error(
          place, "this class is marked both trusted and neutral", "Remove one of the marks.");
    } else if (type.is(ACC_INTERFACE)) {
      diagnostics.error(
          place,
          "an interface cannot be trusted: it has no state to keep",
          "Mark the classes that implement it.");
    } else if (isThrowable(type)) {
      diagnostics.error(
          place,
          "an exception cannot be trusted: it crosses as a copy",
          "Remove the mark, and keep secrets out of it.");
    } else {
      checkSupertypes(type);
    }
  }

  private void checkSupertypes(JavaClass type) {
    for (String supertype : program.supertypes(type.name())) {
      if (program.find(supertype) == null) {
        diagnostics.error(
            type.place(),
            "this trusted class has the supertype "
                + supertype.replace('/', '.')
                + ", which is in none of the jars",
            "Add its jar with --classpath.");
        return;
      }
    }
    JavaClass root =
        program.lineage(type).stream().filter(JavaClass::isJdk).findFirst().orElse(type);
    JavaMethod constructor = root.method("<init>()V");
    if (!root.name().equals("java/lang/Enum")
        && (constructor == null || !constructor.is(ACC_PUBLIC | ACC_PROTECTED))) {
      diagnostics.error(
          type.place(),
          "this trusted class extends "
              + root
              + ", which has no constructor without parameters for the proxy to call",
          "Hold the " + root + " in a field instead of extending it.");
    }
  }
}

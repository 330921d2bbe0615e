package dev.cleave.partition.plan;

import static org.objectweb.asm.Opcodes.ACC_ABSTRACT;
import static org.objectweb.asm.Opcodes.ACC_PRIVATE;

import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.NamePattern;
import dev.cleave.partition.config.Setting;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.diagnostic.Nearest;
import dev.cleave.partition.read.Bundle;
import dev.cleave.partition.read.Container;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Origin;
import dev.cleave.partition.read.Program;
import java.util.List;
import java.util.Optional;
import java.util.jar.Attributes;
import java.util.jar.JarFile;

/** Finds the class that {@code java -jar} starts. */
public final class MainClass {
  private static final List<String> SIGNATURES = List.of("main([Ljava/lang/String;)V", "main()V");

  private MainClass() {}

  /** Empty for a library. */
  public static Optional<JavaClass> find(
      Inputs inputs, Program program, Config config, Diagnostics diagnostics) {
    if (config.library()) {
      return Optional.empty();
    }
    Container application = inputs.containers().getFirst();
    Optional<Setting> named =
        config
            .main()
            .or(
                () ->
                    Optional.ofNullable(
                            application
                                .manifest()
                                .getMainAttributes()
                                .getValue(Attributes.Name.MAIN_CLASS))
                        .map(
                            name ->
                                new Setting(
                                    name.strip(), application.place(JarFile.MANIFEST_NAME))));
    List<JavaClass> runnable =
        inputs.classes().stream()
            .filter(type -> !inputs.isProvided(type) && !methods(type, program).isEmpty())
            .toList();
    if (named.isPresent()) {
      NamePattern pattern = NamePattern.ofClasses(named.get().value());
      return Optional.of(
          runnable.stream()
              .filter(type -> pattern.matches(type.name()))
              .findFirst()
              .orElseThrow(
                  () ->
                      new BuildFailure(
                          named.get().place(),
                          "the main class "
                              + named.get().value()
                              + " is missing or has no main method",
                          Nearest.question(
                                  named.get().value(),
                                  runnable.stream().map(JavaClass::toString).toList())
                              + "Name it with --main.")));
    }
    if (application instanceof Bundle) {
      // A servlet container starts it.
      return Optional.empty();
    }
    List<JavaClass> own =
        runnable.stream()
            .filter(type -> type.origin().equals(new Origin.Input(application)))
            .toList();
    if (own.size() == 1) {
      return Optional.of(own.getFirst());
    }
    diagnostics.warn(
        application.path().toString(),
        (own.isEmpty()
                ? "no class has a main method"
                : "no Main-Class says which of " + own + " to run")
            + ", so this is built as a library, all of whose public code the host may run",
        "Name the main class with --main. If it is a library, say so with --library.");
    return Optional.empty();
  }

  public static List<JavaMethod> methods(JavaClass type, Program program) {
    return SIGNATURES.stream()
        .map(signature -> program.resolve(type.name(), signature))
        .filter(method -> method != null && !method.is(ACC_PRIVATE | ACC_ABSTRACT))
        .toList();
  }
}

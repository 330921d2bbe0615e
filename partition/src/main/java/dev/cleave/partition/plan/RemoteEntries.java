package dev.cleave.partition.plan;

import static org.objectweb.asm.Opcodes.ACC_STATIC;

import dev.cleave.Entry;
import dev.cleave.Remote;
import dev.cleave.boundary.remote.Shape;
import dev.cleave.partition.classify.Classification;
import dev.cleave.partition.classify.Names;
import dev.cleave.partition.config.Custody;
import dev.cleave.partition.config.Setting;
import dev.cleave.partition.crossing.Generics;
import dev.cleave.partition.crossing.TypeUse;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.diagnostic.Nearest;
import dev.cleave.partition.plan.RemotePlan.Data;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/** Finds the methods that {@code @Remote} and {@code [remote]} mark, and checks their types. */
final class RemoteEntries {
  private final Program program;
  private final Classification classification;
  private final Diagnostics diagnostics;
  private final List<JavaClass> classes = new ArrayList<>();

  /** The records that hold the type being described. */
  private final Set<String> enclosing = new HashSet<>();

  private RemoteEntries(Program program, Classification classification, Diagnostics diagnostics) {
    this.program = program;
    this.classification = classification;
    this.diagnostics = diagnostics;
  }

  static RemotePlan find(
      Inputs inputs,
      Program program,
      Classification classification,
      Custody custody,
      Diagnostics diagnostics) {
    RemoteEntries finder = new RemoteEntries(program, classification, diagnostics);
    List<JavaMethod> marked =
        Stream.concat(
                inputs.classes().stream()
                    .flatMap(type -> type.methods().stream())
                    .filter(method -> method.hasAnnotation(Remote.class)),
                custody.entries().stream().flatMap(setting -> finder.named(setting, inputs)))
            .distinct()
            .toList();
    if (!marked.isEmpty() && custody.clients().isEmpty()) {
      diagnostics.error(
          marked.getFirst().place(),
          "this is a remote entry, and no key may call it",
          "Make one with cleave keygen client, and add clients = [\"client.pub\"] under [remote] in"
              + " cleave.toml.");
    }
    List<RemotePlan.Entry> entries =
        marked.stream()
            .filter(finder::isFit)
            .map(method -> new RemotePlan.Entry(method, finder.typesOf(method, method)))
            .toList();
    return new RemotePlan(custody.clients(), custody.provisioners(), entries, finder.classes);
  }

  private Stream<JavaMethod> named(Setting setting, Inputs inputs) {
    String[] parts = setting.value().split("#", 2);
    List<JavaMethod> all =
        Names.match(
                "entries", new Setting(parts[0], setting.place()), inputs.classes(), diagnostics)
            .stream()
            .flatMap(type -> type.methods().stream())
            .filter(method -> !method.name().startsWith("<"))
            .toList();
    String member = parts.length == 2 ? parts[1] : "";
    List<JavaMethod> found =
        all.stream().filter(method -> DeclaredEntries.isNamed(method, member)).toList();
    if (found.isEmpty() && !all.isEmpty()) {
      diagnostics.error(
          setting.place(),
          "entries names \"" + setting.value() + "\", which is no method",
          Nearest.question(member, all.stream().map(JavaMethod::name).toList())
              + "Write Class#method.");
    }
    return found.stream();
  }

  private boolean isFit(JavaMethod method) {
    if (!classification.isTrusted(method.owner())) {
      diagnostics.error(
          method.place(),
          "this remote entry is not in a trusted class",
          "Mark its class @Trusted. A program that is inside whole has no remote entries.");
    } else if (!method.is(ACC_STATIC)) {
      diagnostics.error(
          method.place(), "a remote client has no object to call this on", "Make it static.");
    } else if (method.hasAnnotation(Entry.class)) {
      diagnostics.error(
          method.place(),
          "the host cannot call a remote entry, and this has @Entry",
          "Remove one mark, or give the host a method of its own.");
    } else {
      return true;
    }
    return false;
  }

  /** Those of {@code method}, which is the entry or an accessor of one of its records. */
  private List<Data> typesOf(JavaMethod method, JavaMethod entry) {
    List<Type> erased = new ArrayList<>(List.of(Type.getArgumentTypes(method.descriptor())));
    erased.add(Type.getReturnType(method.descriptor()));
    List<Optional<TypeUse>> uses =
        new Generics(program).memberTypes(TypeUse.of(method.owner().name()), method);
    return IntStream.range(0, erased.size())
        .mapToObj(
            i ->
                uses.get(i)
                    .map(use -> describe(use, entry))
                    .orElseGet(() -> new Data.Simple(erased.get(i).getClassName())))
        .toList();
  }

  private Data describe(TypeUse use, JavaMethod entry) {
    if (Shape.SIMPLE.contains(use.toString())) {
      return new Data.Simple(use.toString());
    }
    if (use.name().equals("java/util/List") && !use.arguments().isEmpty()) {
      return new Data.ListOf(describe(use.arguments().getFirst(), entry));
    }
    JavaClass type = use.isArray() ? null : program.find(use.name());
    if (type != null && type.isEnum() && classification.isNeutral(type)) {
      return new Data.EnumOf(number(type));
    }
    if (type != null
        && type.isRecord()
        && classification.isNeutral(type)
        && enclosing.add(type.name())) {
      List<JavaMethod> accessors = RemotePlan.accessors(type);
      List<Data> components =
          accessors.stream().map(accessor -> typesOf(accessor, entry).getFirst()).toList();
      enclosing.remove(type.name());
      return new Data.RecordOf(
          number(type), accessors.stream().map(JavaMethod::name).toList(), components);
    }
    diagnostics.error(
        entry.place(),
        "a remote entry cannot take or return "
            + use
            + (enclosing.contains(use.name()) ? ", which holds itself" : ""),
        "Use primitives, String, byte[], and lists, neutral enums and neutral records of those.");
    return new Data.Simple("void");
  }

  private int number(JavaClass type) {
    if (!classes.contains(type)) {
      classes.add(type);
    }
    return classes.indexOf(type);
  }
}

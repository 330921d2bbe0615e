package dev.cleave.partition.classify;

import static java.util.stream.Collectors.joining;
import static org.objectweb.asm.Opcodes.ACC_BRIDGE;
import static org.objectweb.asm.Opcodes.ACC_PUBLIC;
import static org.objectweb.asm.Opcodes.ACC_STATIC;

import dev.cleave.boundary.Side;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.Setting;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.diagnostic.Nearest;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import dev.cleave.shield.Shield;
import dev.cleave.shield.internal.Attachments;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.objectweb.asm.Type;

/** Checks what {@code [shields]} attaches, and gives the enclave a table of it. */
public final class Shields {
  /** A shield on a class, or on one of its methods. */
  public record Attachment(
      String place, JavaClass shield, JavaClass wrapped, Optional<JavaMethod> method) {
    /** As the host names it. */
    public String name() {
      return wrapped + method.map(found -> "#" + found.name()).orElse("");
    }

    boolean needsObject() {
      return method.filter(found -> found.is(ACC_STATIC)).isEmpty();
    }
  }

  private final Inputs inputs;
  private final Program program;
  private final Classification classification;
  private final Diagnostics diagnostics;

  private Shields(Inputs inputs, Classification classification, Diagnostics diagnostics) {
    this.inputs = inputs;
    program = inputs.program(Side.ENCLAVE);
    this.classification = classification;
    this.diagnostics = diagnostics;
  }

  public static List<Attachment> attach(
      Inputs inputs, Config config, Classification classification, Diagnostics diagnostics) {
    Shields shields = new Shields(inputs, classification, diagnostics);
    List<Attachment> all = new ArrayList<>();
    config
        .shields()
        .forEach((wrapped, shield) -> shields.resolve(wrapped, shield).ifPresent(all::add));
    diagnostics.stopOnErrors();
    JavaClass table = shields.program.find(Type.getInternalName(Attachments.class));
    if (table != null) {
      inputs.replaceInside(ShieldTable.write(table, all));
    }
    return all;
  }

  private Optional<JavaClass> named(String name, String place) {
    Setting setting = new Setting(name, place);
    if (name.contains("*")) {
      diagnostics.error(place, "[shields] takes no pattern", "Give each class a line of its own.");
      return Optional.empty();
    }
    return Names.match("[shields]", setting, inputs.classes(), diagnostics).stream().findFirst();
  }

  private Optional<Attachment> resolve(Setting target, Setting with) {
    String place = target.place();
    String[] parts = target.value().split("#", 2);
    JavaClass wrapped = named(parts[0].strip(), place).orElse(null);
    JavaClass shield = named(with.value(), place).orElse(null);
    if (wrapped == null || shield == null) {
      return Optional.empty();
    }
    if (!shield.hasAnnotation(Shield.class) || !classification.isTrusted(shield)) {
      return refuse(
          place,
          shield + " is no shield",
          "Write \"CLASS\" = \"SHIELD\", where the shield is marked @Trusted and @Shield.");
    }
    if (classification.isProxyOn(Side.ENCLAVE, wrapped.name())) {
      return refuse(
          place,
          wrapped + " is untrusted, so the host would get its plaintext",
          "Remove the mark.");
    }
    Optional<Attachment> found =
        parts.length == 1
            ? ofClass(place, shield, wrapped)
            : ofMethod(place, shield, wrapped, parts[1].strip());
    JavaMethod constructor = wrapped.method("<init>()V");
    boolean makeable = wrapped.isConcrete() && constructor != null && constructor.is(ACC_PUBLIC);
    if (found.isPresent()
        && (!wrapped.is(ACC_PUBLIC) || (found.get().needsObject() && !makeable))) {
      return refuse(
          place,
          wrapped + " is not public, or has no public constructor without parameters",
          "Attach the shield to a small public class of your own that makes and calls it.");
    }
    return found;
  }

  private Optional<Attachment> ofClass(String place, JavaClass shield, JavaClass wrapped) {
    List<String> types = element(shield, "types");
    if (types.stream()
        .anyMatch(type -> program.isSubtype(wrapped.name(), type.replace('.', '/')))) {
      return Optional.of(new Attachment(place, shield, wrapped, Optional.empty()));
    }
    return types.isEmpty()
        ? refuse(place, shield + " wraps a method", "Write \"" + wrapped + "#METHOD\".")
        : refuse(
            place,
            shield + " wraps a " + String.join(" or a ", types) + ", and " + wrapped + " is none",
            "Pick another shield, or add the jar of its supertypes with --provided.");
  }

  private Optional<Attachment> ofMethod(
      String place, JavaClass shield, JavaClass wrapped, String name) {
    List<String> accepted = element(shield, "parameters");
    if (accepted.isEmpty()) {
      return refuse(place, shield + " wraps a whole class", "Remove \"#" + name + "\".");
    }
    List<JavaMethod> methods =
        program.ancestors(wrapped.name()).stream()
            .flatMap(type -> type.methods().stream())
            .filter(method -> method.is(ACC_PUBLIC) && !method.isConstructor())
            .sorted(Comparator.comparing(method -> method.is(ACC_BRIDGE)))
            .toList();
    return accepted.stream()
        .flatMap(
            parameters ->
                methods.stream()
                    .filter(method -> method.name().equals(name))
                    .filter(method -> parametersOf(method).equals(parameters)))
        .findFirst()
        .map(method -> new Attachment(place, shield, wrapped, Optional.of(method)))
        .or(
            () ->
                refuse(
                    place,
                    wrapped
                        + " has no public method "
                        + name
                        + " that takes ("
                        + String.join(") or (", accepted)
                        + ")",
                    (methods.stream().anyMatch(method -> method.name().equals(name))
                            ? ""
                            : Nearest.question(
                                name, methods.stream().map(JavaMethod::name).toList()))
                        + "For other parameters, attach the shield to a small class of your own"
                        + " that calls it."));
  }

  static String parametersOf(JavaMethod method) {
    return Stream.of(Type.getArgumentTypes(method.descriptor()))
        .map(Type::getClassName)
        .collect(joining(", "));
  }

  private static List<String> element(JavaClass shield, String name) {
    return Stream.ofNullable(shield.header().visibleAnnotations)
        .flatMap(List::stream)
        .filter(found -> found.desc.equals(Shield.class.descriptorString()))
        .filter(found -> found.values != null && found.values.contains(name))
        .flatMap(found -> ((List<?>) found.values.get(found.values.indexOf(name) + 1)).stream())
        .map(String.class::cast)
        .toList();
  }

  private Optional<Attachment> refuse(String place, String cause, String fix) {
    diagnostics.error(place, cause, fix);
    return Optional.empty();
  }
}

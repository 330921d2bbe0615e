package dev.cleave.partition.plan;

import dev.cleave.InOut;
import dev.cleave.partition.classify.Names;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.Setting;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.reach.Flow;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.objectweb.asm.Type;

/**
 * What the user says of single parameters, results and fields: {@code inout} and {@code
 * [profiles]}.
 */
final class Overrides {
  private static final Pattern PLACE =
      Pattern.compile("(.+)#([^:\\[]+)(?::(\\d{1,3}|result))?(\\[])?");

  private final Program program;
  private final Set<String> inOut = new HashSet<>();
  private final Map<String, Flow> profiles = new HashMap<>();

  Overrides(Inputs inputs, Program program, Config config, Diagnostics diagnostics) {
    this.program = program;
    config.inOut().forEach(setting -> inOut.addAll(places("inout", setting, inputs, diagnostics)));
    config
        .profiles()
        .forEach(
            (place, names) -> {
              Set<String> classes = new TreeSet<>();
              for (Setting name : names) {
                JavaClass jdk = program.find(name.value().replace('.', '/'));
                (jdk != null
                        ? List.of(jdk)
                        : Names.match("profiles", name, inputs.classes(), diagnostics))
                    .forEach(type -> classes.add(type.name()));
              }
              Flow listed = new Flow(Set.of(), classes);
              Flow flow =
                  place.value().endsWith("[]")
                      ? new Flow(Set.of(), Flow.ANY.open(), Optional.of(listed))
                      : listed;
              places("profiles", place, inputs, diagnostics)
                  .forEach(key -> profiles.put(key, flow));
            });
  }

  /** Each place as class#member:which, where a field has no "which". */
  private static List<String> places(
      String key, Setting setting, Inputs inputs, Diagnostics diagnostics) {
    Matcher place = PLACE.matcher(setting.value());
    List<String> found = new ArrayList<>();
    List<JavaClass> types =
        place.matches()
            ? Names.match(
                key, new Setting(place.group(1), setting.place()), inputs.classes(), diagnostics)
            : List.of();
    for (JavaClass type : types) {
      String member = place.group(2);
      String which = place.group(3);
      if (which == null
          ? type.field(member) != null
          : type.methods().stream()
              .anyMatch(method -> method.name().equals(member) && has(method, which))) {
        found.add(type.name() + "#" + member + (which == null ? "" : ":" + which));
      }
    }
    if (found.isEmpty() && (!types.isEmpty() || !place.matches())) {
      diagnostics.error(
          setting.place(),
          key
              + " names \""
              + setting.value()
              + "\", and there is no such parameter, result or field",
          "Write Class#method:1 for a first parameter, Class#method:result, or Class#field.");
    }
    return found;
  }

  private static boolean has(JavaMethod method, String which) {
    return which.equals("result")
        || (Integer.parseInt(which) >= 1
            && Integer.parseInt(which) <= Type.getArgumentCount(method.descriptor()));
  }

  /** A mark on the declaration in any supertype counts. */
  boolean isInOut(JavaClass holder, JavaMethod method, int index) {
    return program.ancestors(holder.name()).stream()
        .map(type -> type.method(method.signature()))
        .anyMatch(
            declared ->
                declared != null
                    && (declared.equals(method) || declared.isVirtual())
                    && (declared.hasParameterAnnotation(index, InOut.class)
                        || inOut.contains(
                            declared.owner().name() + "#" + method.name() + ":" + (index + 1))));
  }

  Optional<Flow> profile(String owner, String member) {
    return Optional.ofNullable(profiles.get(owner + "#" + member));
  }

  /** The classes that a profile names. The host is taken to make them. */
  Set<String> named() {
    return profiles.values().stream()
        .flatMap(flow -> flow.elements().orElse(flow).open().stream())
        .collect(Collectors.toCollection(TreeSet::new));
  }
}

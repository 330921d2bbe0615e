package dev.cleave.partition.plan;

import dev.cleave.InOut;
import dev.cleave.partition.classify.Names;
import dev.cleave.partition.classify.Places;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.Setting;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.reach.Flow;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Collectors;

/**
 * What the user says of single parameters, results and fields: {@code inout} and {@code
 * [profiles]}.
 */
final class Overrides {
  private final Program program;
  private final Set<String> inOut = new HashSet<>();
  private final Map<String, Flow> profiles = new HashMap<>();

  Overrides(Inputs inputs, Program program, Config config, Diagnostics diagnostics) {
    this.program = program;
    config
        .inOut()
        .forEach(setting -> inOut.addAll(Places.of("inout", setting, inputs, diagnostics)));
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
              Places.of("profiles", place, inputs, diagnostics)
                  .forEach(key -> profiles.put(key, flow));
            });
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

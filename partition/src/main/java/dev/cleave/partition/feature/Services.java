package dev.cleave.partition.feature;

import static java.util.Objects.requireNonNull;

import dev.cleave.partition.closure.Analysis;
import dev.cleave.partition.closure.Feature;
import dev.cleave.partition.closure.Point;
import dev.cleave.partition.closure.TypeNode;
import dev.cleave.partition.hint.Need;
import dev.cleave.partition.read.JavaClass;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** {@code ServiceLoader} makes the providers that modules declare and that jars list. */
final class Services implements Feature {
  private final Analysis analysis;
  private final World world;
  private final Map<String, List<String>> declared = new HashMap<>();

  Services(Analysis analysis, World world) {
    this.analysis = analysis;
    this.world = world;
    for (String module : world.modules()) {
      requireNonNull(world.inputs().jdk().modules().get(module)).provides().stream()
          .sorted()
          .forEach(
              provides ->
                  declared
                      .computeIfAbsent(provides.service().replace('.', '/'), _ -> new ArrayList<>())
                      .addAll(provides.providers()));
    }
  }

  @Override
  public void start() {
    analysis.afterCall(
        "java/util/ServiceLoader",
        "load|loadInstalled",
        call ->
            call.operands().stream()
                .flatMap(operand -> operand.constants().stream())
                .filter(analysis::firstTime)
                .forEach(
                    service ->
                        load(
                            service,
                            analysis.beside(
                                call.at(), "as a provider of " + service.replace('/', '.')))));
  }

  private void load(String service, Point at) {
    world.findings().resources().add("META-INF/services/" + service.replace('/', '.'));
    for (String provider :
        Stream.concat(
                declared.getOrDefault(service, List.of()).stream(),
                world.inputs().providers(service.replace('/', '.')).stream())
            .toList()) {
      String name = provider.replace('.', '/');
      if (!name.isEmpty()) {
        analysis.make(name, at);
        analysis.methods(name, "provider"::equals).forEach(factory -> analysis.invoke(factory, at));
      }
    }
  }

  /** A provider that is left out must fail aloud, and not just be missing from the list. */
  @Override
  public void onNeed(TypeNode type, JavaClass declaration, Need level, Point at) {
    for (String provider :
        level == Need.NAME ? declared.getOrDefault(type.name, List.of()) : List.<String>of()) {
      analysis.classes.need(analysis.types.named(provider.replace('.', '/')), Need.NAME, at);
    }
  }
}

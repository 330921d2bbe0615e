package dev.cleave.partition.feature;

import dev.cleave.partition.closure.Analysis;
import dev.cleave.partition.closure.Feature;
import dev.cleave.partition.closure.Point;
import dev.cleave.partition.closure.TypeNode;
import dev.cleave.partition.read.Origin;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * A string in the JDK's code that names one of its bundles, resources or factories counts as its
 * use.
 */
final class Bundles implements Feature {
  private static final Pattern PATH = Pattern.compile("[\\w$/.-]{5,}");

  private final Analysis analysis;
  private final World world;

  /** The resources by their paths, their file names, and their names as bundles. */
  private final Map<String, List<String>> resources = new HashMap<>();

  Bundles(Analysis analysis, World world) {
    this.analysis = analysis;
    this.world = world;
    for (String module : world.modules()) {
      for (String path : world.inputs().jdk().resourceNames(module)) {
        Stream.of(
                path,
                "/" + path,
                path.substring(path.lastIndexOf('/') + 1),
                path.replaceFirst("(_[a-z]{2}(_[A-Z]{2})?)?\\.properties$", "").replace('/', '.'))
            .distinct()
            .forEach(name -> resources.computeIfAbsent(name, _ -> new ArrayList<>()).add(path));
      }
    }
  }

  @Override
  public void onLiteral(TypeNode type, Point at) {
    if (type.declaration != null
        && type.declaration.origin().equals(new Origin.JdkModule("java.xml"))
        && type.declaration.isConcrete()) {
      analysis.make(type.name, analysis.beside(at, "by reflection"));
    }
  }

  @Override
  public void onText(String text, Point at) {
    if (text.indexOf('.') < 0 || !PATH.matcher(text).matches()) {
      return;
    }
    world.findings().resources().addAll(resources.getOrDefault(text, List.of()));
    String name = text.replace('.', '/');
    String module = world.inputs().jdk().moduleOf(name);
    if (module == null
        || !world.modules().contains(module)
        || analysis.types.named(name).declaration == null
        || !analysis.firstTime(List.of(Bundles.class, name))) {
      return;
    }
    // The bundles of locale data are named here too, but Locales knows which are asked for.
    if (analysis.program.isSubtype(name, "java/util/ResourceBundle")
        && !name.matches("sun/(text|util)/resources/.*")) {
      world
          .jdkClasses(type -> type.equals(name) || type.startsWith(name + "_"))
          .forEach(
              bundle ->
                  Locales.keep(analysis, bundle, analysis.beside(at, "as a resource bundle")));
    } else if (module.equals("java.xml")) {
      analysis.make(name, analysis.beside(at, "by name"));
    }
  }
}

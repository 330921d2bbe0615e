package dev.cleave.partition.check;

import static java.util.stream.Collectors.joining;

import dev.cleave.boundary.Side;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.hint.LibraryRules;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.plan.ProxyShape;
import dev.cleave.partition.reach.Operands;
import dev.cleave.partition.reach.Reach;
import dev.cleave.partition.reach.Unresolved;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Origin;
import dev.cleave.partition.read.Site;
import dev.cleave.partition.read.Use;
import dev.cleave.partition.shred.Resources;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.objectweb.asm.tree.MethodInsnNode;

/** Warns where code inside needs a class, member or resource that the image may not have. */
final class Loading {
  private static final String KEEP =
      "List the classes that it may need under keep in cleave.toml, or record them with cleave"
          + " trace.";

  private Loading() {}

  /** {@code answered} says that the user has kept or traced what reflection needs. */
  static void check(Plan plan, boolean answered, Diagnostics diagnostics) {
    Reach inside = plan.enclave();
    inside
        .mentioned()
        .forEach(
            (name, reason) ->
                reason
                    .instruction()
                    .filter(
                        site ->
                            inside.program().find(name) == null
                                && plan.classification().isApplication(site.method().owner()))
                    .ifPresent(
                        site ->
                            diagnostics.warn(
                                site.place(),
                                "this needs "
                                    + name.replace('/', '.')
                                    + " in the enclave, and that class is in none of the jars",
                                "Add its jar with --classpath.")));
    Operands operands = new Operands();
    if (!answered) {
      warnOfReflection(plan, diagnostics);
    }
    for (Site site : inside.sites(plan.classification()::isApplication)) {
      if (!(site.instruction() instanceof MethodInsnNode) || answered) {
        continue;
      }
      Use use = site.uses().getFirst();
      if (Resources.isLookup(use) && operands.constants(site, 0, String.class).isEmpty()) {
        diagnostics.warn(
            site.place(),
            "this reads a resource whose name is computed; the enclave has only those named by a"
                + " constant",
            "List the others under resources in cleave.toml.");
      }
    }
    for (ProxyShape proxy : plan.proxiesOn(Side.HOST)) {
      JavaClass type = proxy.original();
      if (type.versions().size() > 1) {
        diagnostics.warn(
            type.place(),
            "this class has several versions in a multi-release jar, and the enclave runs the"
                + " newest, whatever the host's JDK",
            "Make sure that the versions behave alike.");
      }
    }
  }

  /**
   * Each call in the application has a warning of its own, and each library has one that lists its
   * calls.
   */
  private static void warnOfReflection(Plan plan, Diagnostics diagnostics) {
    Map<Object, List<Site>> groups =
        plan.sites(Side.ENCLAVE).stream()
            .filter(new Unresolved()::isAt)
            .filter(site -> !LibraryRules.cover(site.method()))
            .collect(
                Collectors.groupingBy(
                    site ->
                        plan.classification().isApplication(site.method().owner())
                            ? site
                            : site.method().owner().origin(),
                    LinkedHashMap::new,
                    Collectors.toList()));
    groups.forEach(
        (group, sites) ->
            diagnostics.warn(
                Checks.placeInApplication(plan, sites.getFirst()),
                (group instanceof Origin.Input library
                        ? "this can lead to reflection in "
                            + library.container().fileName()
                            + " at "
                            + sites.stream()
                                .map(
                                    site ->
                                        site.line() == 0
                                            ? site.method().owner() + "#" + site.method().name()
                                            : site.place().replaceFirst(".*\\((.*)\\)", "$1"))
                                .distinct()
                                .collect(joining(", "))
                        : "this uses " + sites.getFirst().uses().getFirst())
                    + ", and the build cannot tell on what; the enclave has only the code that is"
                    + " called directly",
                KEEP));
  }
}

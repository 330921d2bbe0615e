package dev.cleave.partition.shred;

import dev.cleave.boundary.Grants;
import dev.cleave.boundary.hook.Removed;
import dev.cleave.partition.closure.Analysis;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.Shredding;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.feature.Features;
import dev.cleave.partition.feature.World;
import dev.cleave.partition.hint.Hint;
import dev.cleave.partition.hint.Hints;
import dev.cleave.partition.link.JdkLinker;
import dev.cleave.partition.link.Modules;
import dev.cleave.partition.link.Target;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.reach.Reach;
import dev.cleave.partition.reach.Unresolved;
import dev.cleave.partition.read.CarriedLibraries;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Origin;
import dev.cleave.partition.read.Program;
import java.util.HashSet;
import java.util.List;
import java.util.NavigableSet;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.SortedSet;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.objectweb.asm.Opcodes;

/** Shreds the application, its libraries and the JDK together. */
record WholeShredder(
    Inputs inputs, Config config, Plan plan, Hints hints, Diagnostics diagnostics) {
  Shredded shred(
      Program program,
      Reach outline,
      List<Hint> roots,
      SortedSet<String> modules,
      Target target,
      Resources chosen,
      SortedMap<String, byte[]> resources,
      List<CarriedLibraries.Carried> libraries) {
    boolean reflective =
        outline.sites(JavaClass::isInput).stream().anyMatch(new Unresolved()::mayFindAnything)
            || !hints.trace().isEmpty();
    boolean anyCharset = Modules.asksForAnyCharset(outline) || modules.contains("java.xml");
    Set<String> uses = new HashSet<>(modules);
    uses.add(inputs.jdk().platform().architecture);
    outline
        .sites(type -> type.isInput() || type.packageName().equals("dev/cleave/generated"))
        .forEach(site -> site.uses().forEach(use -> uses.add(use.owner() + "#" + use.name())));
    if (config.grants().has(Grants.Kind.CONNECT)) {
      uses.add("java/net/InetAddress#getAllByName");
      if (uses.stream().anyMatch(use -> use.matches("java/net/URL#(open.*|getContent)"))) {
        uses.add("connect-by-url");
      }
    }
    if (!plan.remote().isOpen()) {
      uses.add("no-channel");
    }
    boolean jdkServices =
        inputs.resources().keySet().stream()
            .anyMatch(
                name ->
                    name.matches(
                        "META-INF/services/(java|javax|jdk|sun)\\.(?!servlet|annotation).*"));
    boolean jdkResourceNamed =
        modules.stream()
            .flatMap(module -> inputs.jdk().resourceNames(module).stream())
            .anyMatch(chosen::isNamed);
    if (jdkServices || jdkResourceNamed || !chosen.read(_ -> false).isEmpty()) {
      uses.add("resources");
    }
    World world =
        new World(
            inputs,
            plan.classification(),
            modules,
            uses,
            target.properties(config, plan),
            reflective,
            reflective
                && outline.sites(JavaClass::isInput).stream()
                    .anyMatch(new Unresolved()::mayFindMethods),
            anyCharset,
            diagnostics,
            new World.Findings(new TreeSet<>(), new TreeSet<>(), new HashSet<>()));
    Analysis analysis = new Analysis(program, modules);
    if (config.shredding() == Shredding.TRACED) {
      Traced.prepare(analysis, hints.trace());
    }
    analysis.add(Features.all(analysis, world));
    analysis.add(
        List.of(
            new dev.cleave.partition.feature.Hinted(
                analysis,
                hints,
                Stream.concat(roots.stream(), outline.reflected().stream()).toList())));
    analysis.solve();
    Traces.addRoots(analysis, hints.trace());

    Usage usage =
        config.shredding() == Shredding.TRACED
            ? Traced.narrow(analysis, hints, target.untraced())
            : new WholeUsage(analysis, _ -> true, _ -> true);
    List<Kept> classes =
        analysis.needed().stream()
            .filter(type -> !JdkLinker.isGenerated(type.name()))
            .map(type -> Pruner.prune(type, usage))
            .toList();
    Predicate<String> found = world.findings().resources()::contains;
    resources.putAll(chosen.read(found));
    SortedSet<String> used =
        classes.stream()
            .flatMap(
                type ->
                    type.original().origin() instanceof Origin.JdkModule module
                        ? Stream.of(module.name())
                        : Stream.<String>empty())
            .collect(Collectors.toCollection(TreeSet::new));
    SortedMap<String, SortedSet<String>> jdkResources = new TreeMap<>();
    used.forEach(
        module ->
            jdkResources.put(
                module,
                inputs.jdk().resourceNames(module).stream()
                    .filter(found.or(chosen::isNamed))
                    .collect(Collectors.toCollection(TreeSet::new))));
    NavigableSet<String> files = world.findings().jdkFiles();
    // The JVM checks such classes with its old verifier, which is a library of its own.
    if (classes.stream()
        .anyMatch(type -> (type.original().header().version & 0xffff) <= Opcodes.V1_6)) {
      files.add("lib/libverify.so");
    }
    SortedSet<Long> removed =
        RemovedNames.of(
            inputs,
            program,
            usage,
            reflective,
            Stream.concat(
                    resources.keySet().stream(),
                    jdkResources.values().stream().flatMap(Set::stream))
                .collect(Collectors.toSet()));
    world.findings().optional().forEach(name -> removed.remove(Removed.hash(name)));
    return new Shredded(
        classes,
        resources,
        libraries,
        List.of(),
        used,
        Optional.of(new Shredded.JdkPart(jdkResources, files, removed)),
        new dev.cleave.partition.closure.Paths(analysis, plan.entryMethods(program)),
        Embedded.NONE);
  }
}

package dev.cleave.partition.script;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.cleave.boundary.Side;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.disk.Folders;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.reach.Operands;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Site;
import dev.cleave.partition.script.side.Outline;
import dev.cleave.partition.script.side.Sightings;
import dev.cleave.partition.script.side.Split;
import dev.cleave.partition.script.side.Splitter;
import dev.cleave.script.Script;
import dev.cleave.script.internal.Engine;
import dev.cleave.script.internal.Language;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import org.objectweb.asm.Type;

/** The scripts that a Java program loads. Each goes into the enclave whole, and leaves the jars. */
final class LoadedScripts {
  private static final String SCRIPT = Type.getInternalName(Script.class);

  private LoadedScripts() {}

  static List<SplitScript> of(
      Inputs inputs, Plan plan, Config config, Diagnostics diagnostics, Consumer<String> progress)
      throws IOException {
    if (inputs.program(Side.HOST).find(SCRIPT) == null) {
      return List.of();
    }
    SortedMap<String, Set<Engine.Bundle>> loaded = new TreeMap<>();
    for (Side side : Side.values()) {
      for (String name : names(inputs, plan.sites(side), diagnostics)) {
        loaded
            .computeIfAbsent(name, _ -> EnumSet.noneOf(Engine.Bundle.class))
            .add(side == Side.HOST ? Engine.Bundle.OFFERED : Engine.Bundle.PRIVATE);
      }
    }
    if (config.lock().isPresent()
        && loaded.values().stream().anyMatch(users -> users.contains(Engine.Bundle.OFFERED))) {
      diagnostics.error(
          config.lock().get().toString(),
          "a lock cannot hold a script's exports still, and the host loads a script",
          "Build without it, or call the script only from a trusted class.");
    }
    diagnostics.stopOnErrors();
    Path root = Files.createTempDirectory("cleave-scripts");
    try {
      unpack(inputs, root);
      List<SplitScript> scripts = new ArrayList<>();
      for (Map.Entry<String, Set<Engine.Bundle>> script : loaded.entrySet()) {
        scripts.add(enclose(script.getKey(), script.getValue(), root, diagnostics, progress));
      }
      scripts.stream()
          .flatMap(script -> script.outline().files().stream())
          .map(Outline.File::path)
          .distinct()
          .forEach(file -> withhold(file, !loaded.containsKey(file), inputs, diagnostics));
      return scripts;
    } finally {
      Folders.delete(root);
    }
  }

  private static void withhold(
      String file, boolean imported, Inputs inputs, Diagnostics diagnostics) {
    inputs.withhold(file);
    String name = file.substring(file.lastIndexOf('/') + 1);
    for (JavaClass type : imported ? inputs.classes() : List.<JavaClass>of()) {
      if (new String(type.bytes(), ISO_8859_1).contains(name)) {
        diagnostics.warn(
            type.toString(),
            "this names " + name + ", which a script imports, so Java no longer finds it in a jar",
            "Give Java a copy under another name, if it holds no secret.");
      }
    }
  }

  private static List<String> names(Inputs inputs, List<Site> sites, Diagnostics diagnostics) {
    List<String> all = new ArrayList<>();
    Operands operands = new Operands();
    for (Site site : sites) {
      if (site.uses().stream().anyMatch(use -> use.is(SCRIPT, "load"))) {
        List<String> names =
            site.instruction() instanceof org.objectweb.asm.tree.MethodInsnNode
                ? operands.constants(site, 0, String.class).orElse(List.of())
                : List.of();
        if (names.isEmpty()) {
          diagnostics.error(
              site.place(),
              "the build cannot tell which script this loads",
              "Give Script.load a constant, as in Script.load(\"pricing.js\").");
        }
        for (String name : names) {
          if (Language.of(name).isEmpty() || !inputs.resources().containsKey(name)) {
            diagnostics.error(
                site.place(),
                "no jar holds a script named \"" + name + "\"",
                "Name a .js, .cjs, .mjs or .py resource by its whole path, with no / in front.");
          }
          all.add(name);
        }
      }
    }
    return all;
  }

  private static void unpack(Inputs inputs, Path root) throws IOException {
    for (Map.Entry<String, List<Inputs.Resource>> resource : inputs.resources().entrySet()) {
      String name = resource.getKey();
      if ((Language.of(name).isPresent() || name.endsWith(".json")) && !name.contains("\0")) {
        Path file = root.resolve(name).normalize();
        if (file.startsWith(root)) {
          Files.createDirectories(requireNonNull(file.getParent()));
          Files.write(file, resource.getValue().getFirst().read());
        }
      }
    }
  }

  private static SplitScript enclose(
      String name,
      Set<Engine.Bundle> users,
      Path root,
      Diagnostics diagnostics,
      Consumer<String> progress)
      throws IOException {
    Language language = Language.of(name).orElseThrow();
    try (FrontEnd frontEnd = new FrontEnd(language, root, progress)) {
      Outline outline = frontEnd.outline(name, diagnostics);
      Splitter splitter =
          new Splitter(outline, Sightings.none(), Optional.of("Java loads this script"));
      splitter.check(diagnostics);
      diagnostics.stopOnErrors();
      Split split = splitter.split(Split.Mode.ENCLOSED);
      String bundle = frontEnd.emit(split).apply("enclave");
      return new SplitScript(
          name,
          language,
          outline,
          split,
          users.stream().collect(Collectors.toMap(user -> user, _ -> bundle)));
    }
  }
}

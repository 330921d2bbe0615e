package dev.cleave.partition.script;

import static java.util.Objects.requireNonNull;

import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.Platform;
import dev.cleave.partition.config.Shredding;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.link.Target;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.script.engine.Embedder;
import dev.cleave.partition.script.engine.Engines;
import dev.cleave.partition.shred.Embedded;
import dev.cleave.partition.write.HostJars;
import dev.cleave.script.internal.Engine;
import dev.cleave.script.internal.HostJvm;
import dev.cleave.script.internal.Language;
import dev.cleave.script.internal.ScriptEnclave;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.function.Consumer;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The scripts of a build, and the engines that it adds for them. */
public record Scripts(List<SplitScript> all, Engines engines, Config config) {
  /** In the image. */
  public static final String FOLDER = "engine";

  /** An engine and its compiler live on the heap, beside the program's own memory. */
  private static final long ENGINE_HEAP_BYTES = 768L << 20;

  /** An interpreter allocates fast, and the serial collector would never grow this for it. */
  private static final String YOUNG = "-Xmn256m";

  public static boolean isScript(Path application) {
    return Language.of(application.toString()).isPresent() && !Files.isDirectory(application);
  }

  static Language languageOf(Path script) {
    if (!Files.isRegularFile(script) || !Files.isReadable(script)) {
      throw new BuildFailure(
          script.toString(), "there is no such script", "Check the path and its permissions.");
    }
    return Language.of(script.toString()).orElseThrow();
  }

  static Path rootOf(Path script) {
    return requireNonNull(script.toAbsolutePath().getParent());
  }

  static String nameOf(Path script) {
    return String.valueOf(script.getFileName());
  }

  /** The {@code main} script if there is one, and otherwise those that the Java loads. */
  public static Optional<Scripts> of(
      Optional<SplitScript> main,
      Inputs inputs,
      Plan plan,
      Config config,
      Target target,
      Diagnostics diagnostics,
      Consumer<String> progress)
      throws IOException {
    List<SplitScript> all =
        main.isPresent()
            ? List.of(main.get())
            : LoadedScripts.of(inputs, plan, config, diagnostics, progress);
    if (all.isEmpty()) {
      return Optional.empty();
    }
    check(target);
    Set<Language> languages = EnumSet.copyOf(all.stream().map(SplitScript::language).toList());
    return Optional.of(
        new Scripts(all, new Engines(languages, config.optimizeScripts(), progress), config));
  }

  public static void check(Target target) {
    if (!target.hasOwnJdk()) {
      throw new BuildFailure(
          "--backend " + target.name(),
          "a script's engine needs a JVM of its own, which this back end has not",
          "Use another back end. To debug a script, run it unsplit.");
    }
  }

  /** What the enclave's JVM needs. */
  public Embedded embedded() {
    List<String> options = new ArrayList<>(engines.optionsIn(FOLDER));
    options.addAll(tuning(config));
    options.add("-D" + ScriptEnclave.OBJECTS_PROPERTY + "=" + config.limits().objects());
    options.add("-D" + ScriptEnclave.DEPTH_PROPERTY + "=" + config.limits().depth());
    return new Embedded(engines.modules(), engines.classPathIn(FOLDER), options, ENGINE_HEAP_BYTES);
  }

  private static List<String> tuning(Config config) {
    return config.optimizeScripts()
        ? List.of(YOUNG)
        // Whoever turns the compiler off wants a quick start.
        : List.of(YOUNG, "-XX:TieredStopAtLevel=1");
  }

  /** As inside, so that both sides and an unsplit run behave alike. */
  static List<String> hostTuning(Config config) {
    return Stream.concat(Stream.of("-XX:+UseSerialGC"), tuning(config).stream()).toList();
  }

  public void writeInside(Path image, Platform platform) throws IOException {
    Set<String> imports = new TreeSet<>();
    all.stream()
        .filter(script -> script.language() == Language.PYTHON)
        .forEach(script -> imports.addAll(script.outline().imports()));
    engines.write(
        image.resolve(FOLDER),
        true,
        platform,
        bundles(bundle -> bundle != Engine.Bundle.HOST),
        Optional.of(imports).filter(_ -> config.shredding() != Shredding.NONE));
  }

  /** A Java host needs no engine. */
  public void writeOutside(Path dist, Platform platform) throws IOException {
    Map<String, String> bundles = bundles(Engine.Bundle.HOST::equals);
    if (bundles.isEmpty()) {
      return;
    }
    Path folder = dist.resolve(HostJvm.FOLDER);
    engines.write(folder, false, platform, bundles, Optional.empty());
    List<String> classPath = new ArrayList<>(List.of(HostJvm.HERE + "/../../" + HostJars.HOST_JAR));
    classPath.addAll(engines.classPathIn(HostJvm.HERE));
    List<String> options = new ArrayList<>(engines.optionsIn(HostJvm.HERE));
    options.addAll(hostTuning(config));
    options.add("-D" + HostJvm.SCRIPT_PROPERTY + "=" + all.getFirst().key());
    options.add("--class-path=" + String.join(":", classPath));
    Files.write(folder.resolve(HostJvm.OPTIONS), options);
  }

  private Map<String, String> bundles(Predicate<Engine.Bundle> wanted) {
    Map<String, String> bundles = new TreeMap<>();
    for (SplitScript script : all) {
      script.bundles().entrySet().stream()
          .filter(bundle -> wanted.test(bundle.getKey()))
          .forEach(
              bundle ->
                  bundles.put(Embedder.entryOf(bundle.getKey(), script.key()), bundle.getValue()));
    }
    return bundles;
  }
}

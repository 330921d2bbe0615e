package dev.cleave.partition;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.stream.Collectors.joining;

import dev.cleave.boundary.codec.Schema;
import dev.cleave.host.Deployment;
import dev.cleave.host.Listing;
import dev.cleave.partition.check.Checks;
import dev.cleave.partition.check.Provided;
import dev.cleave.partition.classify.Classification;
import dev.cleave.partition.classify.Classifier;
import dev.cleave.partition.classify.Logging;
import dev.cleave.partition.classify.ProtectedFolders;
import dev.cleave.partition.classify.Shields;
import dev.cleave.partition.classify.WholeProgram;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.ConfigReader;
import dev.cleave.partition.config.Shredding;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostic;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.disk.Cache;
import dev.cleave.partition.hint.TraceAges;
import dev.cleave.partition.leak.Findings;
import dev.cleave.partition.leak.LeakAnalysis;
import dev.cleave.partition.link.Target;
import dev.cleave.partition.plan.Boundary;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.plan.Planned;
import dev.cleave.partition.read.Container;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.Jdk;
import dev.cleave.partition.report.Identification;
import dev.cleave.partition.report.Inventory;
import dev.cleave.partition.report.Json;
import dev.cleave.partition.report.Leaks;
import dev.cleave.partition.report.Page;
import dev.cleave.partition.report.Report;
import dev.cleave.partition.report.Sarif;
import dev.cleave.partition.report.Sbom;
import dev.cleave.partition.report.ScriptReport;
import dev.cleave.partition.report.SecretFlows;
import dev.cleave.partition.rewrite.Glue;
import dev.cleave.partition.script.MainScript;
import dev.cleave.partition.script.Scripts;
import dev.cleave.partition.script.SplitScript;
import dev.cleave.partition.shred.Embedded;
import dev.cleave.partition.shred.Instrumented;
import dev.cleave.partition.shred.Kept;
import dev.cleave.partition.shred.Shredded;
import dev.cleave.partition.shred.Shredder;
import dev.cleave.partition.write.Dist;
import dev.cleave.partition.write.HostJars;
import dev.cleave.partition.write.JarWriter;
import dev.cleave.partition.write.Packaging;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;

/** Splits an application. Each stage is a function of those before it. */
public final class Pipeline {
  private static final int LARGEST_SHOWN = 3;

  private Pipeline() {}

  /**
   * Builds {@code request.out()}, and tells {@code progress} of each stage that it has finished.
   *
   * @throws BuildFailure if it cannot, in which case the folder is as it was. If secrets leak, it
   *     is a {@link Leaks.Refusal}.
   */
  public static Report build(
      Request request, Consumer<Diagnostic> onWarning, Consumer<String> progress) {
    return build(request, UnaryOperator.identity(), onWarning, progress);
  }

  /** The same with a change to the settings that the request names. */
  public static Report build(
      Request request,
      UnaryOperator<Config> change,
      Consumer<Diagnostic> onWarning,
      Consumer<String> progress) {
    Diagnostics diagnostics = new Diagnostics(onWarning);
    Config given =
        change.apply(ConfigReader.read(request.config(), request.options(), diagnostics));
    Target target = given.configured(request.target());
    Jdk jdk = Jdk.of(given.targetJdk());
    target.check(given, jdk);
    try {
      if (!Scripts.isScript(request.application())) {
        return split(request, Optional.empty(), given, jdk, diagnostics, progress);
      }
      Scripts.check(target);
      Optional<SplitScript> script =
          Optional.of(MainScript.split(request, given, diagnostics, progress));
      return split(
          MainScript.java(request), script, MainScript.java(given), jdk, diagnostics, progress);
    } catch (IOException e) {
      throw new BuildFailure(
          request.out().toString(),
          "this cannot be written (" + BuildFailure.describe(e) + ")",
          "Check its permissions and the free space, or give --out another folder.");
    }
  }

  private static Report split(
      Request request,
      Optional<SplitScript> mainScript,
      Config given,
      Jdk jdk,
      Diagnostics diagnostics,
      Consumer<String> progress)
      throws IOException {
    Target target = given.configured(request.target());
    List<Path> provided =
        ProtectedFolders.provided(request.provided(), given, target.hasOwnJdk(), diagnostics);
    try (Inputs inputs =
        Inputs.read(request.application(), request.classPath(), provided, jdk, diagnostics)) {
      Dist.check(request.out(), inputs.containers().stream().map(Container::path).toList());
      Identification.check(given.coordinates(), inputs, diagnostics);
      if (given.debugPort().isPresent()) {
        diagnostics.warn(
            "--debug",
            "a debug image is not shredded and keeps no secret",
            "Build without it for production.");
      }
      Packaging packaging = Packaging.of(inputs, given);
      Config config = given.whole() ? WholeProgram.wrap(inputs, given) : given;
      if (!config.whole()) {
        Logging.forward(inputs, config);
      }
      Classification classification = Classifier.classify(inputs, config, diagnostics);
      Planned planned = Planned.of(inputs, config, classification, diagnostics);
      if (target.hasOwnJdk()) {
        TraceAges.check(jdk, config, diagnostics);
      }
      Plan plan = planned.plan();
      List<Shields.Attachment> shields = planned.shields();
      Checks.run(plan, config, inputs.carried(), shields, diagnostics);
      if (mainScript.isEmpty()) {
        progress.accept(
            String.format(
                Locale.ROOT, "Planned the split of %,d classes", inputs.classes().size()));
      }
      Findings findings = followSecrets(inputs, config, plan, diagnostics, progress);
      Optional<Scripts> scripts =
          Scripts.of(mainScript, inputs, plan, config, target, diagnostics, progress);
      Glue glue = Glue.of(plan, config, findings.tracked(), packaging.image);
      Provided.check(inputs, plan, glue, diagnostics);
      Shredded shredded =
          new Shredder(inputs, config, plan, planned.hints(), glue, diagnostics)
              .shred(target, scripts.map(Scripts::embedded).orElse(Embedded.NONE));
      progress.accept(
          config.shredding() == Shredding.NONE
              ? "Gathered the enclave's code"
              : "Shredded the enclave's code");

      try (Dist dist = Dist.open(request.out())) {
        Cache cache = jdk.cache();
        Path folder = Files.createDirectory(dist.staging().resolve(Deployment.IMAGE_FOLDER));
        Files.writeString(folder.resolve(Schema.FILE), glue.schema().format());
        if (scripts.isPresent()) {
          scripts.get().writeInside(folder, jdk.platform());
          scripts.get().writeOutside(dist.staging(), jdk.platform());
        }
        Report.Image image =
            writeImage(folder, target, config, plan, inputs.jdk(), shredded, cache, progress);
        new HostJars(inputs, plan, glue, config.whole(), packaging, diagnostics)
            .write(dist.staging(), new Deployment(target.backend().getName(), image.listing()));
        SecretFlows secrets = SecretFlows.of(findings);
        Report report =
            Report.of(
                image,
                plan,
                shields,
                secrets,
                scripts.isPresent() ? ScriptReport.of(scripts.get(), folder, cache) : null,
                Report.Totals.ofInput(inputs, cache),
                config,
                diagnostics.warnings());
        requireBudget(report, config);
        Files.writeString(dist.staging().resolve(Report.FILE_NAME), Json.pretty(report));
        Files.write(
            dist.staging().resolve(Inventory.FILE_NAME),
            Json.compact(image.inventory()).getBytes(UTF_8));
        Files.write(
            dist.staging().resolve(Page.FILE_NAME),
            Page.of(report, image.inventory()).getBytes(UTF_8));
        Files.writeString(
            dist.staging().resolve(Sbom.FILE_NAME),
            Sbom.of(report, image.inventory(), inputs, shredded, config));
        Files.write(dist.staging().resolve(Sarif.FILE_NAME), Sarif.of(secrets).getBytes(UTF_8));
        config.lock().ifPresent(file -> Boundary.writeIfMissing(plan, file));
        dist.commit();
        return report;
      }
    }
  }

  private static Findings followSecrets(
      Inputs inputs, Config config, Plan plan, Diagnostics diagnostics, Consumer<String> progress) {
    if (config.recordIn().isPresent()) {
      return Findings.NONE;
    }
    Findings findings = LeakAnalysis.run(inputs, config, plan, diagnostics);
    diagnostics.stopOnErrors();
    if (!findings.sources().isEmpty()) {
      progress.accept(
          "Followed secrets from " + SecretFlows.count(findings.sources().size(), "source"));
    }
    Leaks.tell(findings, diagnostics);
    return findings;
  }

  private static Report.Image writeImage(
      Path folder,
      Target target,
      Config config,
      Plan plan,
      Jdk jdk,
      Shredded planned,
      Cache cache,
      Consumer<String> progress)
      throws IOException {
    Shredded shredded =
        config.recordIn().isPresent() ? Instrumented.of(planned, config.recordIn().get()) : planned;
    try (JarWriter jar = new JarWriter(folder.resolve("classes.jar"), false)) {
      for (Kept type : shredded.classes()) {
        if (shredded.isMerged(type)) {
          jar.add(type.name() + ".class", type.bytes());
        }
      }
      for (Map.Entry<String, byte[]> resource : shredded.resources().entrySet()) {
        jar.add(resource.getKey(), resource.getValue());
      }
    }
    Map<String, Kept> byName = new TreeMap<>();
    Stream.concat(
            shredded.classes().stream(),
            target.complete(folder, config, plan, jdk, shredded, cache, progress).stream())
        .forEach(type -> byName.put(type.name(), type));
    List<Kept> classes = List.copyOf(byName.values());
    return new Report.Image(
        target,
        folder,
        Listing.of(folder),
        shredded,
        Inventory.of(classes, shredded.chains()),
        Report.Totals.ofImage(classes, shredded, jdk, cache));
  }

  private static void requireBudget(Report report, Config config) {
    if (report.tcb().methods() > config.maxMethods() && config.recordIn().isEmpty()) {
      String largest =
          report.libraries().entrySet().stream()
              .sorted(Comparator.comparingLong(library -> -library.getValue().methods()))
              .limit(LARGEST_SHOWN)
              .map(library -> library.getKey() + " has " + library.getValue().methods())
              .collect(joining(", "));
      throw new BuildFailure(
          "max-methods",
          "the enclave has "
              + report.tcb().methods()
              + " methods, and the budget is "
              + config.maxMethods()
              + "; "
              + largest,
          "Raise max-methods in cleave.toml. To see what grew, then build into another folder and"
              + " run cleave report --diff.");
    }
  }
}

package dev.cleave.partition;

import dev.cleave.host.Deployment;
import dev.cleave.host.Listing;
import dev.cleave.partition.check.Checks;
import dev.cleave.partition.classify.Classification;
import dev.cleave.partition.classify.Classifier;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.ConfigReader;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostic;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.link.Cache;
import dev.cleave.partition.link.Modules;
import dev.cleave.partition.link.Target;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.plan.Planner;
import dev.cleave.partition.read.Container;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.rewrite.Glue;
import dev.cleave.partition.shred.Shredded;
import dev.cleave.partition.shred.Shredder;
import dev.cleave.partition.write.Dist;
import dev.cleave.partition.write.HostJars;
import dev.cleave.partition.write.JarWriter;
import dev.cleave.partition.write.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.SortedSet;
import java.util.function.Consumer;

/** Splits an application. Each stage is a function of those before it. */
public final class Pipeline {
  private Pipeline() {}

  /**
   * Builds {@code request.out()}.
   *
   * @throws BuildFailure if it cannot, in which case the folder is as it was
   */
  public static Report build(Request request, Consumer<Diagnostic> onWarning) {
    Diagnostics diagnostics = new Diagnostics(onWarning);
    Config config = ConfigReader.read(request.config(), request.options(), diagnostics);
    Target target = request.target();
    try (Inputs inputs = Inputs.read(request.application(), request.classPath(), diagnostics)) {
      Dist.check(request.out(), inputs.containers().stream().map(Container::path).toList());
      Classification classification = Classifier.classify(inputs, config, diagnostics);
      Plan plan = Planner.plan(inputs, config, classification, diagnostics);
      Checks.run(plan, config, diagnostics);
      Glue glue = Glue.of(plan, config);
      Shredded shredded = Shredder.shred(inputs, config, plan, glue, target.starts(), diagnostics);
      SortedSet<String> modules = Modules.needed(shredded.reach(), config, diagnostics);

      try (Dist dist = Dist.open(request.out())) {
        Cache cache = Cache.standard();
        Path image = Files.createDirectory(dist.staging().resolve(Deployment.IMAGE_FOLDER));
        writeClasses(shredded, image);
        target.complete(image, config, modules, cache);
        Listing listing = Listing.of(image);
        new HostJars(inputs, plan, glue)
            .write(dist.staging(), new Deployment(target.backend().getName(), listing));
        Report report =
            new Report(
                target,
                listing,
                plan,
                Report.inputOf(inputs, cache),
                Report.tcbOf(shredded, modules, cache),
                modules,
                config,
                diagnostics.warnings());
        report.write(dist.staging());
        dist.commit();
        return report;
      }
    } catch (IOException e) {
      throw new BuildFailure(
          request.out().toString(),
          "this cannot be written (" + BuildFailure.describe(e) + ")",
          "Check its permissions and the free space, or give --out another folder.");
    }
  }

  private static void writeClasses(Shredded shredded, Path image) throws IOException {
    try (JarWriter jar = new JarWriter(image.resolve("classes.jar"), false)) {
      for (JavaClass type : shredded.classes()) {
        jar.add(type);
      }
      for (Map.Entry<String, byte[]> resource : shredded.resources().entrySet()) {
        jar.add(resource.getKey(), resource.getValue());
      }
    }
  }
}

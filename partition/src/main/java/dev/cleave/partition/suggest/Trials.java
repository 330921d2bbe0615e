package dev.cleave.partition.suggest;

import dev.cleave.partition.Request;
import dev.cleave.partition.check.Checks;
import dev.cleave.partition.classify.Classification;
import dev.cleave.partition.classify.Classifier;
import dev.cleave.partition.classify.Logging;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.FlowMode;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.leak.Findings;
import dev.cleave.partition.leak.LeakAnalysis;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.plan.Planned;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.Jdk;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Runs the stages of a build that come before shredding, once for each split. */
final class Trials {
  private final Request request;
  private final Config given;
  private final Jdk jdk;
  private final OwnCode own;
  private final Exposures exposures;
  private final Remedies remedies;
  private final Map<Split, Trial> done = new HashMap<>();

  Trials(
      Request request, Config given, Jdk jdk, OwnCode own, Exposures exposures, Remedies remedies) {
    this.request = request;
    this.given = given;
    this.jdk = jdk;
    this.own = own;
    this.exposures = exposures;
    this.remedies = remedies;
  }

  Trial of(Split split) {
    return done.computeIfAbsent(split, this::run);
  }

  int count() {
    return done.size();
  }

  private Trial run(Split split) {
    FlowMode mode = given.flows().filter(FlowMode.IMPLICIT::equals).orElse(FlowMode.EXPLICIT);
    Config config = given.proposing(split.settings(), mode);
    Diagnostics diagnostics = new Diagnostics(_ -> {});
    Optional<Plan> planned = Optional.empty();
    // The stages add to the inputs, so each trial reads its own.
    try (Inputs inputs =
        Inputs.read(
            request.application(), request.classPath(), request.provided(), jdk, diagnostics)) {
      Logging.forward(inputs, config);
      Classification classification = Classifier.classify(inputs, config, diagnostics);
      split.removed().forEach(name -> untrust(name.replace('.', '/'), classification));
      Planned stages = Planned.of(inputs, config, classification, diagnostics);
      Plan plan = stages.plan();
      planned = Optional.of(plan);
      Checks.run(plan, config, inputs.carried(), stages.shields(), diagnostics);
      Findings findings = LeakAnalysis.run(inputs, config, plan, diagnostics);
      diagnostics.stopOnErrors();
      return new Trial(
          split,
          List.of(),
          new LinkedHashSet<>(diagnostics.warnings()),
          exposures.onHost(plan),
          findings.leaks().stream().map(leak -> remedies.of(leak, plan)).toList(),
          Optional.of(Outline.of(plan, own)));
    } catch (BuildFailure failure) {
      Optional<Plan> plan = planned;
      return Trial.failed(
          split, failure.errors().stream().map(error -> remedies.of(error, plan)).toList());
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  /** No setting overrules an annotation, so this stands for the user's edit. */
  private static void untrust(String name, Classification classification) {
    classification.homes().keySet().removeIf(type -> (type + "$").startsWith(name + "$"));
    classification.singletons().retainAll(classification.homes().keySet());
  }
}

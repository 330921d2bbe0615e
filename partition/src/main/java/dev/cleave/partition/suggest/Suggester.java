package dev.cleave.partition.suggest;

import dev.cleave.boundary.Side;
import dev.cleave.partition.Pipeline;
import dev.cleave.partition.Request;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.ConfigReader;
import dev.cleave.partition.config.FlowMode;
import dev.cleave.partition.config.Setting;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostic;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.disk.Folders;
import dev.cleave.partition.hint.Trace;
import dev.cleave.partition.plan.MainClass;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.Jdk;
import dev.cleave.partition.report.Report;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Makes a {@link Proposal} for an application whose secrets are marked. */
public final class Suggester {
  private final Request request;
  private final Config config;
  private final Consumer<String> progress;
  private final OwnCode own;
  private final Movable movable;
  private final List<Trial.Exposure> unsplit;
  private final Trials trials;
  private final Search search;

  private Suggester(
      Request request,
      Config config,
      Inputs inputs,
      Diagnostics diagnostics,
      Consumer<String> progress) {
    this.request = request;
    this.config = config;
    this.progress = progress;
    own = new OwnCode(inputs, config, diagnostics);
    movable =
        new Movable(
            inputs, config, MainClass.find(inputs, inputs.program(Side.HOST), config, diagnostics));
    MarkedData data = new MarkedData(inputs, config, diagnostics);
    Exposures exposures = new Exposures(data, movable, own);
    unsplit = exposures.unsplit(inputs);
    if (unsplit.isEmpty()) {
      throw new BuildFailure(
          request.application().toString(),
          "nothing is marked secret among the "
              + inputs.classes().size()
              + " classes found, so there is nothing to propose a split from",
          "Mark the fields, parameters or results that hold secrets @dev.cleave.Secret, or list"
              + " them in cleave.toml, as in secret = [\"com.acme.Signer#key\"].");
    }
    trials = new Trials(request, config, inputs.jdk(), own, exposures, new Remedies(data, movable));
    search = new Search(trials);
  }

  /**
   * Writes nothing, and tells {@code progress} of each stage that it has finished.
   *
   * @param traces with counts of calls, or none
   * @param sized whether to build the image, in a temporary folder, for its size
   */
  public static Proposal suggest(
      Request request, List<Path> traces, boolean sized, Consumer<String> progress)
      throws IOException {
    Diagnostics diagnostics = new Diagnostics(_ -> {});
    Config config = ConfigReader.read(request.config(), request.options(), diagnostics);
    if (config.whole()) {
      throw new BuildFailure(
          "whole",
          "the entire program is to run in the enclave, so there is no split to propose",
          "Leave out --whole, and whole in cleave.toml.");
    }
    traces.forEach(Suggester::requireCounts);
    try (Inputs inputs =
        Inputs.read(
            request.application(),
            request.classPath(),
            request.provided(),
            Jdk.of(config.targetJdk()),
            diagnostics)) {
      return new Suggester(request, config, inputs, diagnostics, progress).propose(traces, sized);
    }
  }

  private static void requireCounts(Path file) {
    if (Trace.readAll(List.of(file)).counts().isEmpty()) {
      throw new BuildFailure(
          file.toString(),
          "this trace has no counts of calls, so it says nothing of crossings",
          "Add them with cleave trace --count.");
    }
  }

  private Proposal propose(List<Path> traces, boolean sized) throws IOException {
    if (!own.trustsAny() && unsplit.stream().allMatch(exposure -> exposure.remedy().isEmpty())) {
      throw new BuildFailure(describe(unsplit));
    }
    Trial best = search.from(unsplit);
    Optional<Trace> trace =
        traces.isEmpty() || !best.builds() ? Optional.empty() : Optional.of(Trace.readAll(traces));
    if (trace.isPresent()) {
      requireCurrent(trace.get(), traces.getFirst());
    }
    List<Move> moves =
        trace
            .map(counts -> new Moves(trials, search, movable, counts).from(best))
            .orElse(List.of());
    progress.accept("Tried " + trials.count() + (trials.count() == 1 ? " split" : " splits"));

    List<Diagnostic> errors = new ArrayList<>(describe(best.stranded()));
    best.faults().forEach(fault -> errors.add(fault.error()));
    Optional<Report.Totals> size = Optional.empty();
    if (sized && errors.isEmpty()) {
      try {
        size = Optional.of(sizeOf(best.split()));
      } catch (BuildFailure failure) {
        errors.addAll(failure.errors());
      }
    }
    SortedMap<String, String> trusted = new TreeMap<>();
    best.boundary()
        .ifPresent(outline -> outline.trusted().forEach(name -> trusted.put(name, "as you asked")));
    best.split().added().forEach(name -> trusted.put(name, search.reasonFor(name)));
    return new Proposal(
        trusted,
        Stream.concat(
                best.split().added().stream(),
                request.options().trusted().stream().map(Setting::value))
            .distinct()
            .sorted()
            .toList(),
        best.boundary().map(Outline::entries).orElse(List.of()),
        best.boundary().map(Outline::callsOut).orElse(List.of()),
        best.escapes().stream()
            .map(escape -> new Proposal.Declassification(escape.leak(), escape.whole()))
            .toList(),
        List.copyOf(best.warnings()),
        errors,
        size,
        trace.map(counts -> Crossings.of(counts, best.outline())),
        trusted.keySet().stream().filter(name -> !isOwn(name)).toList(),
        moves);
  }

  private boolean isOwn(String className) {
    return movable.find(className).filter(own::has).isPresent();
  }

  private void requireCurrent(Trace trace, Path file) {
    if (trace.counts().keySet().stream().noneMatch(chain -> isOwn(chain.split("#", 2)[0]))) {
      throw new BuildFailure(
          file.toString(),
          "this trace counts the calls of another program",
          "Delete it and record it again with cleave trace --count.");
    }
  }

  /** One error for each class that has a secret and cannot be trusted. */
  private List<Diagnostic> describe(List<Trial.Exposure> stranded) {
    Map<String, Diagnostic> errors = new TreeMap<>();
    for (Trial.Exposure exposure : stranded) {
      String obstacle =
          movable
              .find(exposure.className())
              .flatMap(movable::obstacle)
              .orElse("would not build if it were trusted");
      errors.putIfAbsent(
          exposure.className(),
          new Diagnostic(
              exposure.place(),
              "this "
                  + exposure.what()
                  + " on the host, and "
                  + exposure.className()
                  + " "
                  + obstacle,
              "Move the secret, and the code that uses it, into a class of their own. To run main"
                  + " inside too, build with --whole."));
    }
    return List.copyOf(errors.values());
  }

  /** The leaks are known, and must not stop this build. */
  private Report.Totals sizeOf(Split split) throws IOException {
    FlowMode mode = config.flows().filter(FlowMode.RUNTIME::equals).orElse(FlowMode.OFF);
    Path folder = Files.createTempDirectory("cleave-suggest");
    try {
      Request build =
          new Request(
              request.application(),
              request.classPath(),
              request.provided(),
              request.config(),
              request.options(),
              request.target(),
              folder.resolve("dist"));
      Report report =
          Pipeline.build(build, given -> given.proposing(split.settings(), mode), _ -> {}, _ -> {});
      progress.accept("Built the enclave to size it");
      return report.tcb();
    } finally {
      Folders.delete(folder);
    }
  }
}

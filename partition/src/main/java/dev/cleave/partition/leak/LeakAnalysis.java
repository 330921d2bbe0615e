package dev.cleave.partition.leak;

import dev.cleave.boundary.Side;
import dev.cleave.partition.classify.Classification;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.FlowMode;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.leak.Findings.Leak;
import dev.cleave.partition.leak.Findings.Way;
import dev.cleave.partition.leak.rule.Rules;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Site;
import java.util.List;
import java.util.Optional;

/** Follows secrets from where they begin to the enclave's exits. */
public final class LeakAnalysis {
  /** A program that has asked for nothing must not wait long for a warning. */
  private static final long MOST_UNASKED_WORK = 20_000_000;

  private LeakAnalysis() {}

  public static Findings run(Inputs inputs, Config config, Plan plan, Diagnostics diagnostics) {
    Program program = plan.enclave().program();
    Marks marks = new Marks(inputs, plan.forms().program(), config, diagnostics);
    diagnostics.stopOnErrors();
    FlowMode mode = config.flows().orElse(FlowMode.EXPLICIT);
    if (mode == FlowMode.OFF) {
      return Findings.NONE;
    }
    boolean marked = checkMarks(inputs, plan, marks, diagnostics);
    boolean enforced = marked || config.flows().isPresent();
    Rules rules = new Rules(program);
    if (!marked && !hasOtherSources(plan, rules)) {
      return new Findings(mode, enforced, List.of(), List.of(), List.of());
    }
    long t0 = System.nanoTime();
    Analysis analysis = new Analysis(config, plan, program, marks, rules);
    analysis.wall.callEntries();
    if (!analysis.graph.solve(enforced ? Long.MAX_VALUE : MOST_UNASKED_WORK)) {
      diagnostics.warn(
          "flows",
          "the enclave is large, so its secrets were followed only part of the way",
          "Write flows = \"explicit\" in cleave.toml to follow them to the end, or flows ="
              + " \"off\".");
    }
    if (System.getProperty("tt") != null)
      System.err.println(
          "FLOWS " + (System.nanoTime() - t0) / 1000000 + " ms, work " + analysis.graph.work());
    for (Site site : analysis.releases.wasted()) {
      diagnostics.warn(
          site.place(),
          "this does not use what declassify returns, and its argument stays secret",
          "Write x = Enclave.declassify(x), or pass the result on.");
    }
    List<Leak> leaks = analysis.exits.leaks();
    Optional<Slice> tracked = Optional.empty();
    if (mode == FlowMode.RUNTIME && !leaks.isEmpty()) {
      refuseRemote(leaks, diagnostics);
      tracked = Optional.of(analysis.slicer.slice());
    }
    return new Findings(
        mode, enforced, analysis.sources.steps(), leaks, analysis.releases.found(), tracked);
  }

  private static void refuseRemote(List<Leak> leaks, Diagnostics diagnostics) {
    for (Leak leak : leaks) {
      if (leak.call().isEmpty() && (leak.way() == Way.RESULT || leak.way() == Way.EXCEPTION)) {
        diagnostics.error(
            leak.path().getLast().place(),
            "a secret may reach " + leak.exit() + ", and a remote entry is not checked at run time",
            "Pass what the client may have through Enclave.declassify. To see the path, build with"
                + " flows = \"explicit\".");
      }
    }
  }

  /** Returns whether anything is marked. */
  private static boolean checkMarks(
      Inputs inputs, Plan plan, Marks marks, Diagnostics diagnostics) {
    Classification classification = plan.classification();
    boolean any = false;
    for (JavaClass type : inputs.classes()) {
      boolean inside = plan.enclave().mentioned().containsKey(type.name());
      if ((inside || classification.isApplication(type)) && marks.isIn(type)) {
        any = true;
        if (!inside) {
          diagnostics.warn(
              type.place(),
              "this class has a secret, and is not in the enclave, so nothing protects it",
              "Mark the class @Trusted, or let cleave suggest propose a split.");
        }
      }
    }
    return any;
  }

  private static boolean hasOtherSources(Plan plan, Rules rules) {
    return plan.sites(Side.ENCLAVE).stream()
        .flatMap(site -> site.uses().stream())
        .filter(
            use ->
                !use.isField()
                    && use.owner().matches("java/security/.*|javax/crypto/.*|dev/cleave/.*"))
        .distinct()
        .flatMap(use -> rules.written(use).stream())
        .flatMap(List::stream)
        .anyMatch(flow -> flow.startsWith("secret>") || flow.endsWith(">declassified"));
  }
}

package dev.cleave.partition.leak;

import dev.cleave.boundary.Side;
import dev.cleave.partition.classify.Classification;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.FlowMode;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.leak.Findings.Leak;
import dev.cleave.partition.leak.Findings.Way;
import dev.cleave.partition.leak.rule.Rules;
import dev.cleave.partition.leak.rule.Unfollowed;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Site;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import org.objectweb.asm.tree.FieldNode;

/** Follows secrets from where they begin to the enclave's exits. */
public final class LeakAnalysis {
  /** About two seconds. It is counted in steps, so that every build decides alike. */
  private static final long MOST_WORK = 2_000_000;

  /**
   * An attempt that takes more work gives way to the next, which follows only smaller libraries.
   */
  private static final List<Integer> LIBRARY_SIZES = List.of(2_000, 200, 0);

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
    diagnostics.stopOnErrors();
    boolean enforced = marked || config.flows().isPresent();
    if (!marked && !hasOtherSources(plan, new Rules(program))) {
      return new Findings(mode, enforced, List.of(), List.of(), List.of());
    }
    Analysis analysis = solve(config, plan, marks, enforced, diagnostics);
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
        mode,
        enforced,
        analysis.sources.steps(),
        leaks,
        analysis.releases.found(),
        analysis.rules.unfollowed().libraries(),
        tracked);
  }

  /** A program that has asked for nothing does not wait for the last attempt to end. */
  private static Analysis solve(
      Config config, Plan plan, Marks marks, boolean enforced, Diagnostics diagnostics) {
    Program program = plan.enclave().program();
    Libraries libraries = new Libraries(plan, config, marks);
    Iterator<Unfollowed> attempts =
        LIBRARY_SIZES.stream().map(libraries::above).distinct().iterator();
    while (true) {
      Analysis analysis =
          new Analysis(config, plan, program, marks, new Rules(program, attempts.next()));
      analysis.wall.callEntries();
      if (analysis.graph.solve(enforced && !attempts.hasNext() ? Long.MAX_VALUE : MOST_WORK)) {
        return analysis;
      } else if (!attempts.hasNext()) {
        diagnostics.warn(
            "flows",
            "the enclave is large, so its secrets were followed only part of the way",
            "Write flows = \"explicit\" in cleave.toml to follow them to the end, or flows ="
                + " \"off\".");
        return analysis;
      }
    }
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
        refuseConstants(type, marks, diagnostics);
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

  private static void refuseConstants(JavaClass type, Marks marks, Diagnostics diagnostics) {
    for (FieldNode field : type.header().fields) {
      if (field.value != null && marks.hasField(type, field.name)) {
        diagnostics.error(
            type.place(),
            "the secret "
                + field.name
                + " is a constant, which the compiler copies into each use, where it cannot be"
                + " followed",
            "Make, unseal or provision it inside, since anyone can read the image. For a trial,"
                + " remove final.");
      }
    }
  }

  private static boolean hasOtherSources(Plan plan, Rules rules) {
    return plan.sites(Side.ENCLAVE).stream()
        .flatMap(site -> site.uses().stream())
        .filter(
            use ->
                !use.isField()
                    && use.owner().matches("java/security/.*|javax/crypto/.*|dev/cleave/.*"))
        .distinct()
        .anyMatch(use -> rules.isSource(use) || rules.declassifies(use));
  }
}

package dev.cleave.partition.check;

import dev.cleave.partition.config.Config;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.read.Site;

/** Runs every check on a plan. */
public final class Checks {
  private Checks() {}

  public static void run(Plan plan, Config config, Diagnostics diagnostics) {
    TrustedState.check(plan, diagnostics);
    InheritedState.check(plan, diagnostics);
    Signatures.check(plan, diagnostics);
    diagnostics.stopOnErrors();
    if (plan.entries().isEmpty()) {
      throw new BuildFailure(
          plan.forms().program().get(plan.classification().trusted().first()).place(),
          "no code on the host calls this or any other trusted class, so the enclave would have no"
              + " entries",
          "If only reflection or a framework calls it, mark the members @Entry or list them under"
              + " entry in cleave.toml.");
    }
    Hazards.check(plan, config, diagnostics);
    Loading.check(plan, diagnostics);
  }

  /** Where the application's own code leads to a site inside, which may lie deep in a library. */
  static String placeInApplication(Plan plan, Site site) {
    return plan.enclave().chain(site).stream()
        .filter(step -> plan.classification().isApplication(step.method().owner()))
        .findFirst()
        .orElse(site)
        .place();
  }
}

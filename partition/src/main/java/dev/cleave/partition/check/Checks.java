package dev.cleave.partition.check;

import dev.cleave.boundary.Side;
import dev.cleave.partition.classify.Shields;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.Shredding;
import dev.cleave.partition.diagnostic.BuildFailure;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.plan.EntryPoint;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.read.CarriedLibraries;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Site;
import dev.cleave.partition.rewrite.EmptyConstructor;
import java.util.List;

/** Runs every check on a plan. */
public final class Checks {
  private Checks() {}

  public static void run(
      Plan plan,
      Config config,
      List<CarriedLibraries.Carried> carried,
      List<Shields.Attachment> shields,
      Diagnostics diagnostics) {
    for (Side side : Side.values()) {
      ForeignState.check(plan, side, diagnostics);
      InheritedState.check(plan, side, diagnostics);
    }
    Signatures.check(plan, diagnostics);
    Bypasses.check(plan, shields, diagnostics);
    MisplacedCalls.check(plan, diagnostics);
    plan.calls().stream()
        .filter(call -> call.target().isConstructor())
        .forEach(call -> checkConstructible(plan, call, diagnostics));
    Loggers.check(plan, config, diagnostics);
    diagnostics.stopOnErrors();
    if (plan.servedBy(Side.ENCLAVE).isEmpty() && plan.remote().entries().isEmpty()) {
      throw new BuildFailure(
          plan.forms()
              .program()
              .get(plan.classification().livingOn(Side.ENCLAVE).getFirst())
              .place(),
          "no code on the host calls this or any other trusted class, so the enclave would have no"
              + " entries",
          "If only reflection or a framework calls it, mark the members @Entry or list them under"
              + " entry in cleave.toml.");
    }
    Divergence.check(plan, diagnostics);
    Hazards.check(plan, config, carried, diagnostics);
    Loading.check(
        plan,
        !config.keep().isEmpty()
            || !config.traces().isEmpty()
            || config.shredding() == Shredding.NONE,
        diagnostics);
  }

  /** A proxy that is made with {@code new} must run some constructor of its JDK superclass. */
  private static void checkConstructible(
      Plan plan, EntryPoint constructor, Diagnostics diagnostics) {
    Program program = plan.forms().program();
    if (!EmptyConstructor.isPossible(constructor.holder().name(), program)) {
      JavaClass root = program.jdkRoot(constructor.holder());
      diagnostics.error(
          constructor.place(),
          "the other side calls this, and its proxy cannot be made: "
              + root
              + " has no constructor without parameters",
          "Make the object in a static method, or hold the "
              + root
              + " in a field instead of extending it.");
    }
  }

  /** "host code" or "code in the enclave". */
  static String codeOn(Side side) {
    return side == Side.HOST ? "host code" : "code in the enclave";
  }

  static String on(Side side) {
    return side == Side.HOST ? "on the host" : "in the enclave";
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

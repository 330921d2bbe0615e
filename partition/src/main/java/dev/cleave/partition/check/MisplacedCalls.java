package dev.cleave.partition.check;

import dev.cleave.partition.plan.EntryPoint;
import java.util.List;
import dev.cleave.partition.classify.Logging;
import java.util.Optional;
import dev.cleave.partition.plan.RemotePlan;
import java.util.stream.Stream;

import dev.cleave.Enclave;
import dev.cleave.boundary.Side;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Site;
import dev.cleave.partition.read.Use;
import java.util.Set;
import org.objectweb.asm.Type;

/** Finds host code that calls what is meant for trusted code or for remote clients, and the reverse. */
final class MisplacedCalls {
  private static final Set<String> ONLY_INSIDE =
      Set.of("seal", "unseal", "attest", "secret", "secretVersion", "hasSecret");

  private MisplacedCalls() {}

  static void check(Plan plan, Diagnostics diagnostics) {
    checkRemote(plan, diagnostics);
    Program program = plan.forms().program();
    for (Site site : plan.sites(Side.HOST)) {
      for (Use use : site.uses()) {
        if (use.owner().equals(Type.getInternalName(Enclave.class))
            && ONLY_INSIDE.contains(use.name())) {
          diagnostics.warn(
              site.place(),
              "host code calls Enclave."
                  + use.name()
                  + ", which there has a development key that protects nothing",
              "Move the call into a trusted class.");
        }
        JavaMethod called =
            plan.classification().isTrusted(use.owner())
                ? program.resolve(use.owner(), use.signature())
                : null;
        if (called != null && plan.remote().has(called)) {
          diagnostics.error(
              site.place(),
              "host code calls " + called + ", which is only for remote clients",
              "Remove the call, or give the host a method of its own.");
        }
      }
    }
  }

  /** The analysis starts from the remote entries, so what they reach has a chain from them. */
  private static void checkRemote(Plan plan, Diagnostics diagnostics) {
    for (EntryPoint call : plan.servedBy(Side.HOST)) {
      Optional<Site> site = call.reason().instruction();
      if (call.hasReceiver() || Logging.isMachinery(call.holder()) || site.isEmpty()) {
        continue;
      }
      List<JavaMethod> chain =
          Stream.concat(site.stream(), plan.enclave().chain(site.get()).stream()).map(Site::method).toList();
      plan.remote().entries().stream()
          .map(RemotePlan.Entry::method)
          .filter(entry -> chain.stream().anyMatch(step -> runsFor(entry, step)))
          .findFirst()
          .ifPresent(
              entry ->
                  diagnostics.warn(
                      site.get().place(),
                      "the remote entry " + entry + " reaches " + call.name() + " on the host, which under cleave serve fails unless exactly one host is attached",
                      "Keep calls out away from remote entries and from the initializers of their classes."));
    }
  }

  private static boolean runsFor(JavaMethod entry, JavaMethod step) {
    return step.owner().name().equals(entry.owner().name())
        && (step.signature().equals(entry.signature()) || step.name().equals("<clinit>"));
  }
}

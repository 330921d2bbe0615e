package dev.cleave.partition.check;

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

/** Finds host code that calls what is meant for trusted code or for remote clients. */
final class MisplacedCalls {
  private static final Set<String> ONLY_INSIDE =
      Set.of("seal", "unseal", "attest", "secret", "hasSecret");

  private MisplacedCalls() {}

  static void check(Plan plan, Diagnostics diagnostics) {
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
}

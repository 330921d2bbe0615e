package dev.cleave.partition.check;

import dev.cleave.boundary.Side;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.read.Inputs;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.rewrite.Glue;
import java.util.stream.Stream;

/** The host runs its own copy of a provided jar, so the split must need no change there. */
public final class Provided {
  private Provided() {}

  public static void check(Inputs inputs, Plan plan, Glue glue, Diagnostics diagnostics) {
    Stream.of(
            plan.classification().livingOn(Side.ENCLAVE).stream(),
            glue.superclasses().stream(),
            glue.host().stream().map(JavaClass::name))
        .flatMap(names -> names)
        .distinct()
        .flatMap(name -> Stream.ofNullable(inputs.program(Side.HOST).find(name)))
        .filter(inputs::isProvided)
        .forEach(
            type ->
                diagnostics.error(
                    type.place(),
                    "this is "
                        + (plan.classification().isTrusted(type)
                            ? "trusted"
                            : "a superclass of a trusted class")
                        + ", so the host needs a changed copy, but its jar is provided",
                    "Wrap it in a shield or in a trusted class of your own, or name its jar with"
                        + " --classpath."));
    diagnostics.stopOnErrors();
  }
}

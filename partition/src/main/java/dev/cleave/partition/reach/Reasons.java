package dev.cleave.partition.reach;

import dev.cleave.partition.read.JavaMethod;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** The chains of a {@link Solver}, which works breadth first. */
public final class Reasons implements Chains {
  private final Reach reach;
  private final Map<JavaMethod, Step> steps = new HashMap<>();

  /** {@code entries} gives each entry's method, with what to call it. */
  public Reasons(Reach reach, Map<JavaMethod, String> entries) {
    this.reach = reach;
    // A method's reason lies in one that was reached before it.
    reach
        .methods()
        .forEach(
            (method, reason) ->
                steps.put(
                    method,
                    entries.containsKey(method)
                        ? new Step(null, entries.get(method))
                        : step(reason)));
  }

  private Step step(Reason reason) {
    return reason
        .instruction()
        .map(
            site ->
                new Step(
                    steps.get(site.method()),
                    site.place()
                        + (reason instanceof Reason.Assumed
                            ? ", whose object the JDK may call"
                            : "")))
        .orElseGet(() -> new Step(null, reason.describe()));
  }

  @Override
  public Optional<Step> to(JavaMethod method) {
    return Optional.ofNullable(steps.get(method));
  }

  @Override
  public Optional<Step> to(String className) {
    return Optional.ofNullable(reach.mentioned().get(className)).map(this::step);
  }
}

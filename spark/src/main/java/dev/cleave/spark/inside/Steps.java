package dev.cleave.spark.inside;

import static java.util.Objects.requireNonNull;

import dev.cleave.shield.ShieldException;
import dev.cleave.shield.Shielded;
import dev.cleave.shield.internal.job.Job;
import dev.cleave.spark.TakesSettings;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import org.apache.spark.api.java.function.Function2;

/** A job's functions. Each that reduces ends one stage and begins the next. */
final class Steps {
  private final List<Step> all = new ArrayList<>();
  private final List<Integer> reducers = new ArrayList<>();

  Steps(Class<?> shield, Job job) {
    boolean taken = job.settings().isEmpty();
    for (String name : job.steps()) {
      Shielded step = Shielded.of(shield, name);
      Object function = requireNonNull(step.target());
      if (function instanceof Function2) {
        reducers.add(all.size());
      }
      if (function instanceof TakesSettings settable) {
        try {
          settable.configure(Collections.unmodifiableMap(job.settings()));
        } catch (Throwable thrown) {
          throw step.conceal(thrown);
        }
        taken = true;
      }
      all.add(new Step(name, step, function));
    }
    if (!taken) {
      throw new ShieldException("The job has settings, and none of its steps is a TakesSettings.");
    }
  }

  /** Fails unless the driver has planned a shuffle after each stage but the last. */
  void requirePlanned(int stage, boolean shuffles) {
    if (stage < 0 || stage > reducers.size() || shuffles != (stage < reducers.size())) {
      throw new ShieldException(
          reducers.isEmpty()
              ? "No step of the job reduces. Pass --partitions 0."
              : "The job has "
                  + reducers.size()
                  + " steps that reduce. Pass --partitions a number for each, with commas.");
    }
  }

  /** The index of the step that ends a stage, or the number of steps for the last. */
  int endOf(int stage) {
    return stage < 0 ? -1 : stage < reducers.size() ? reducers.get(stage) : all.size();
  }

  Step get(int index) {
    return all.get(index);
  }
}

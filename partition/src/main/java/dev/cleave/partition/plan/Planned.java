package dev.cleave.partition.plan;

import dev.cleave.partition.classify.Classification;
import dev.cleave.partition.classify.Injection;
import dev.cleave.partition.classify.Shields;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.hint.EnginePatches;
import dev.cleave.partition.hint.Hints;
import dev.cleave.partition.read.Inputs;
import java.util.List;

/** A plan with what was made for it. A build and a trial of {@code cleave suggest} share this. */
public record Planned(Plan plan, List<Shields.Attachment> shields, Hints hints) {
  /** Adds to {@code inputs} the classes and members that the split needs. */
  public static Planned of(
      Inputs inputs, Config config, Classification classification, Diagnostics diagnostics) {
    Injection.addSetters(inputs, classification, diagnostics);
    List<Shields.Attachment> shields = Shields.attach(inputs, config, classification, diagnostics);
    EnginePatches.apply(inputs, config, classification);
    Hints hints = Hints.read(inputs, config, diagnostics);
    return new Planned(
        Planner.plan(inputs, config, hints, classification, diagnostics), shields, hints);
  }
}

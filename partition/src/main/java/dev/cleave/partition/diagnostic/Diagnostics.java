package dev.cleave.partition.diagnostic;

import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;

/** Collects what a stage finds, so that one build shows every error and not only the first. */
public final class Diagnostics {
  private final Set<Diagnostic> errors = new LinkedHashSet<>();
  private final Set<Diagnostic> warnings = new LinkedHashSet<>();
  private final Consumer<Diagnostic> onWarning;

  public Diagnostics(Consumer<Diagnostic> onWarning) {
    this.onWarning = onWarning;
  }

  public void error(String place, String cause, String fix) {
    errors.add(new Diagnostic(place, cause, fix));
  }

  public void warn(String place, String cause, String fix) {
    warn(new Diagnostic(place, cause, fix));
  }

  public void warn(Diagnostic warning) {
    if (warnings.add(warning)) {
      onWarning.accept(warning);
    }
  }

  public List<Diagnostic> warnings() {
    return List.copyOf(warnings);
  }

  public void stopOnErrors() {
    if (!errors.isEmpty()) {
      throw new BuildFailure(errors);
    }
  }
}

package dev.cleave.partition.diagnostic;

import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.function.Consumer;

/**
 * Passes on the first diagnostics of each kind, so that a thousand alike do not bury the others.
 * Those with the same fix are of one kind. Closing it says how many were left out.
 */
public final class Digest implements Consumer<Diagnostic>, AutoCloseable {
  private static final int MOST_OF_A_KIND = 20;
  private static final int MOST = 100;

  private final Consumer<Diagnostic> show;
  private final String fixForTheRest;
  private final Map<String, Integer> countsByFix = new HashMap<>();
  private int shown;
  private int leftOut;

  private Digest(Consumer<Diagnostic> show, String fixForTheRest) {
    this.show = show;
    this.fixForTheRest = fixForTheRest;
  }

  public static Digest ofWarnings(Consumer<Diagnostic> show) {
    return new Digest(
        show, "Start with those above. A build that succeeds lists all in its report.");
  }

  static Digest ofErrors(Consumer<Diagnostic> show) {
    return new Digest(show, "Mend those above, and build again.");
  }

  @Override
  public void accept(Diagnostic diagnostic) {
    if (countsByFix.merge(diagnostic.fix(), 1, Integer::sum) <= MOST_OF_A_KIND && shown < MOST) {
      shown++;
      show.accept(diagnostic);
    } else {
      leftOut++;
    }
  }

  @Override
  public void close() {
    if (leftOut > 0) {
      show.accept(
          new Diagnostic("", String.format(Locale.ROOT, "and %,d more", leftOut), fixForTheRest));
    }
  }
}

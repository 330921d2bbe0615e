package dev.cleave.partition.suggest;

import dev.cleave.partition.diagnostic.Diagnostic;
import dev.cleave.partition.leak.Findings.Leak;
import dev.cleave.partition.report.Report;
import java.util.List;
import java.util.Optional;
import java.util.SortedMap;

/**
 * A split, and what follows from it.
 *
 * @param trusted every trusted class, with why
 * @param added those that neither an annotation nor the file makes trusted yet
 * @param errors what stops the build, or leaves a secret on the host whatever is trusted
 * @param size of the image, if one was built
 * @param crossings if there is a trace
 * @param uncounted the trusted classes whose calls a trace does not count
 */
public record Proposal(
    SortedMap<String, String> trusted,
    List<String> added,
    List<String> entries,
    List<String> callsOut,
    List<Declassification> declassifications,
    List<Diagnostic> warnings,
    List<Diagnostic> errors,
    Optional<Report.Totals> size,
    Optional<Crossings> crossings,
    List<String> uncounted,
    List<Move> moves) {

  /**
   * A leak that no set of trusted classes was found to stop.
   *
   * @param whole whether the marked data itself leaves, and not something computed from it
   */
  public record Declassification(Leak leak, boolean whole) {}
}

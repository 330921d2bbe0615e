package dev.cleave.partition.report;

import dev.cleave.partition.script.side.Outline;
import java.util.List;

/** A report lies beside the host's jar, so the source in it must tell no more than that does. */
final class Redaction {
  private static final String MASK = "•••";

  private Redaction() {}

  /** Drops the comments, and masks the literals outside the units that the host has. Lines stay. */
  static String of(Outline.File file, List<Outline.Unit> known) {
    StringBuilder text = new StringBuilder();
    int at = 0;
    for (Outline.Span span : file.spans()) {
      boolean shown =
          !span.isComment()
              && !span.isSecret()
              && known.stream()
                  .anyMatch(unit -> unit.start() <= span.start() && span.end() <= unit.end());
      if (!shown && span.end() > at) {
        int start = Math.max(at, span.start());
        text.append(file.text(), at, start)
            .append(span.isComment() ? "" : MASK)
            .append(file.text().substring(start, span.end()).replaceAll("[^\\r\\n]", ""));
        at = span.end();
      }
    }
    return text.append(file.text().substring(at)).toString().replaceAll("\r\n?", "\n");
  }
}

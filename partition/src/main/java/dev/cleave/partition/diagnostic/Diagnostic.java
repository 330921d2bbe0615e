package dev.cleave.partition.diagnostic;

import java.util.List;

/**
 * An error or a warning.
 *
 * @param place a file and line, or a member with its source line, or empty
 */
public record Diagnostic(String place, String cause, String fix) {
  public BuildFailure toFailure() {
    return new BuildFailure(List.of(this));
  }

  /** Control characters in users' names are spelled out, so that they cannot drive the terminal. */
  public String format(String severity) {
    String where = place.isEmpty() ? "" : plain(place) + ": ";
    return severity + ": " + where + plain(cause) + "\n  fix: " + plain(fix);
  }

  public static String plain(String text) {
    StringBuilder shown = new StringBuilder();
    text.codePoints()
        .forEach(
            c ->
                shown.append(
                    Character.isISOControl(c) ? "\\u%04x".formatted(c) : Character.toString(c)));
    return shown.toString();
  }
}

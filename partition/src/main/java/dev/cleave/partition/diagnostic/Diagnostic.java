package dev.cleave.partition.diagnostic;

import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

/**
 * An error or a warning.
 *
 * @param place a file and line, or a member with its source line, or empty
 * @param path the steps that lead to that place, if there is more to say than the cause
 */
public record Diagnostic(String place, String cause, List<String> path, String fix) {
  private static final int STEPS_AT_EACH_END = 6;

  public Diagnostic {
    // A report of an earlier version has no paths.
    path = List.copyOf(Objects.requireNonNullElse(path, List.of()));
  }

  public Diagnostic(String place, String cause, String fix) {
    this(place, cause, List.of(), fix);
  }

  public BuildFailure toFailure() {
    return new BuildFailure(List.of(this));
  }

  /**
   * Each line but the first is indented. Control characters in users' names are spelled out, so
   * that they cannot drive the terminal or start a line.
   */
  public String format(String severity) {
    String where = place.isEmpty() ? "" : plain(place) + ": ";
    StringBuilder text = new StringBuilder(severity + ": " + where + plain(cause));
    shortPath().forEach(step -> text.append("\n    ").append(plain(step)));
    return text + "\n  fix: " + plain(fix);
  }

  private List<String> shortPath() {
    int leftOut = path.size() - 2 * STEPS_AT_EACH_END;
    if (leftOut < 2) {
      return path;
    }
    List<String> steps = new ArrayList<>(path.subList(0, STEPS_AT_EACH_END));
    steps.add("... " + leftOut + " more steps, which the report has");
    steps.addAll(path.subList(STEPS_AT_EACH_END + leftOut, path.size()));
    return steps;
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

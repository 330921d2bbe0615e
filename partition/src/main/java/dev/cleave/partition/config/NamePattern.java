package dev.cleave.partition.config;

import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * A name in which {@code *} stands for part of one segment and {@code **} for any number of them.
 */
public final class NamePattern {
  private final Pattern pattern;
  private final boolean exact;

  private NamePattern(String text, String separator, String oneSegment) {
    StringBuilder regex = new StringBuilder();
    Matcher piece = Pattern.compile("\\*{2,}|.", Pattern.DOTALL).matcher(text);
    while (piece.find()) {
      regex.append(
          switch (piece.group()) {
            case "*" -> oneSegment;
            case "." -> separator;
            case String other -> other.startsWith("**") ? ".*" : Pattern.quote(other);
          });
    }
    pattern = Pattern.compile(regex.toString());
    exact = !text.contains("*");
  }

  /** Matches internal class names. A nested class may be written with a dot or a dollar sign. */
  public static NamePattern ofClasses(String text) {
    return new NamePattern(text, "[/$]", "[^/]*");
  }

  public static NamePattern ofResources(String text) {
    return new NamePattern(text.replaceFirst("^/", ""), "\\.", "[^/]*");
  }

  public boolean matches(String name) {
    return pattern.matcher(name).matches();
  }

  public boolean isExact() {
    return exact;
  }
}

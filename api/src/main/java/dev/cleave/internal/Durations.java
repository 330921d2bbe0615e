package dev.cleave.internal;

import java.time.Duration;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Spans of time as operators write them. */
public final class Durations {
  public static final String RULE = "a time such as 500ms, 20s, 5m or 1h";

  private static final Pattern FORM = Pattern.compile("([1-9]\\d{0,5}) ?(ms|s|m|h)");

  private Durations() {}

  /** Throws {@link IllegalArgumentException} for anything else. */
  public static Duration parse(String text) {
    Matcher parts = FORM.matcher(text.strip().toLowerCase(Locale.ROOT));
    if (!parts.matches()) {
      throw new IllegalArgumentException("it takes " + RULE);
    }
    long count = Long.parseLong(parts.group(1));
    return switch (String.valueOf(parts.group(2))) {
      case "ms" -> Duration.ofMillis(count);
      case "s" -> Duration.ofSeconds(count);
      case "m" -> Duration.ofMinutes(count);
      default -> Duration.ofHours(count);
    };
  }
}

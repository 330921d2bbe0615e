package dev.cleave.service;

import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import static java.util.stream.Collectors.joining;

/**
 * Lets users call entries. Each user has a rate of its own, which the rule's entries share.
 *
 * @param place where it was written, for messages
 * @param entries names as in the report, with {@code *} for any text. Parameters may be left out.
 * @param intervalNanos between two calls on average, or 0 for no limit
 * @param burst how many calls may come at once
 */
public record Rule(String place, List<String> users, List<String> entries, long intervalNanos, int burst) {
  static boolean names(String pattern, String entry) {
    String regex =
        Stream.of(pattern.replace(" ", "").split("\\*+", -1)).map(Pattern::quote).collect(joining(".*"));
    return entry.replace(" ", "").matches(regex + "(\\(.*\\))?");
  }
}

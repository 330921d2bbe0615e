package dev.cleave.partition.diagnostic;

import java.util.Collection;
import java.util.Comparator;
import java.util.Locale;
import java.util.Optional;
import org.apache.commons.text.similarity.LevenshteinDistance;

/** Finds what a user probably meant. */
public final class Nearest {
  private Nearest() {}

  /** The closest candidate. A right simple name in the wrong package counts as close. */
  public static Optional<String> to(String typed, Collection<String> candidates) {
    Comparator<String> closeness =
        Comparator.<String>comparingInt(
                name -> Math.min(distance(typed, name), 1 + 2 * distance(last(typed), last(name))))
            .thenComparingInt(name -> distance(typed, name))
            .thenComparing(Comparator.naturalOrder());
    return candidates.stream().min(closeness);
  }

  /** "Did you mean X? ", or nothing if there is no candidate. */
  public static String question(String typed, Collection<String> candidates) {
    return to(typed, candidates).map(name -> "Did you mean " + name + "? ").orElse("");
  }

  private static int distance(String a, String b) {
    return LevenshteinDistance.getDefaultInstance()
        .apply(a.toLowerCase(Locale.ROOT), b.toLowerCase(Locale.ROOT));
  }

  private static String last(String name) {
    return name.substring(name.lastIndexOf('.') + 1);
  }
}

package dev.cleave.partition.feature;

import dev.cleave.partition.closure.Analysis;
import dev.cleave.partition.closure.Feature;
import dev.cleave.partition.closure.Point;
import dev.cleave.partition.closure.Value;
import dev.cleave.partition.read.JavaMethod;
import java.util.List;
import java.util.regex.Pattern;

/**
 * {@code String.split} needs the regular-expression engine only for more than one plain character.
 */
final class Splits implements Feature {
  private static final String STRING = "java/lang/String";
  private static final String COMPILE = "compile";
  private static final Pattern PLAIN =
      Pattern.compile("[\\p{ASCII}&&[^.$|()\\[{^?*+\\\\]]|\\\\\\p{Punct}");

  private final Analysis analysis;

  Splits(Analysis analysis) {
    this.analysis = analysis;
  }

  @Override
  public void start() {
    List<JavaMethod> splits = analysis.methods(STRING, "split"::equals);
    splits.forEach(split -> analysis.cut(split, COMPILE));
    analysis.afterCall(
        STRING,
        "split|splitWithDelimiters",
        call -> {
          Value pattern = call.operand(1);
          boolean passedOn = call.caller().owner().name().equals(STRING);
          if (!passedOn
              && !(pattern.isKnown()
                  && pattern.constants().stream().allMatch(PLAIN.asMatchPredicate()))) {
            splits.forEach(split -> analysis.join(split, COMPILE));
          }
        });
  }

  /** Reflection and method handles pass patterns that no instruction shows. */
  @Override
  public void onText(String text, Point at) {
    if (text.startsWith("split")
        && at.method().filter(method -> method.owner().isInput()).isPresent()) {
      analysis.methods(STRING, "split"::equals).forEach(split -> analysis.join(split, COMPILE));
    }
  }
}

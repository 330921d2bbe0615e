package dev.cleave.partition.feature;

import static java.util.Objects.requireNonNull;

import dev.cleave.partition.closure.Analysis;
import dev.cleave.partition.closure.Feature;
import dev.cleave.partition.closure.Invocation;
import dev.cleave.partition.closure.Value;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Origin;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/**
 * Formatting a date, a floating-point number or groups of digits takes much code, which stays only
 * if a format asks for it.
 */
final class Formats implements Feature {
  private static final String SPECIFIER = "java/util/Formatter$FormatSpecifier";
  private static final String FLAGS = "%[\\d$#+ ,(<.-]*";
  private static final Map<String, Pattern> CONVERSIONS =
      Map.of(
          "printDateTime",
          Pattern.compile(FLAGS + "[tT]"),
          "printFloat",
          Pattern.compile(FLAGS + "[aAeEfgG]"));
  private static final List<String> FORMATTERS =
      List.of(
          "java/lang/String",
          "java/util/Formatter",
          "java/io/PrintStream",
          "java/io/PrintWriter",
          "java/io/Console");
  private static final Pattern GROUPED = Pattern.compile(FLAGS + ",");
  private static final String GROUPING = "getGroupingSeparator";
  private static final String POINT = "getDecimalSeparator";
  private static final String FORMATS = "format|formatted|printf";

  private final Analysis analysis;

  Formats(Analysis analysis) {
    this.analysis = analysis;
  }

  @Override
  public void start() {
    analysis
        .methods(SPECIFIER, CONVERSIONS::containsKey)
        .forEach(method -> analysis.assume(method, Value.NONE));
    magnitudes().forEach(method -> analysis.cut(method, GROUPING));
    magnitudes().forEach(method -> analysis.cut(method, POINT));
    FORMATTERS.forEach(owner -> analysis.afterCall(owner, FORMATS, this::onFormat));
  }

  private List<JavaMethod> magnitudes() {
    return analysis.methods(SPECIFIER, "localizedMagnitude"::equals);
  }

  private void onFormat(Invocation call) {
    JavaClass caller = call.caller().owner();
    // What java.base builds a format from at run time is a width, or a translated message. But its
    // logger's format is a setting.
    boolean plain =
        caller.origin().equals(new Origin.JdkModule("java.base"))
            && !caller.name().startsWith("jdk/internal/logger/");
    // One such method passes its format on to the next.
    if (plain && call.caller().name().matches(FORMATS)) {
      return;
    }
    Value format = call.operand(call.operands().size() - 2);
    boolean any = !format.isKnown() && !plain;
    Predicate<Pattern> asked =
        wanted -> any || format.constants().stream().anyMatch(wanted.asPredicate());
    analysis.methods(SPECIFIER, CONVERSIONS::containsKey).stream()
        .filter(printer -> asked.test(requireNonNull(CONVERSIONS.get(printer.name()))))
        .forEach(analysis::admit);
    if (asked.test(requireNonNull(CONVERSIONS.get("printFloat")))) {
      magnitudes().forEach(method -> analysis.join(method, POINT));
    }
    if (asked.test(GROUPED)) {
      magnitudes().forEach(method -> analysis.join(method, GROUPING));
    }
  }
}

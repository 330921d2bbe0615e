package dev.cleave.partition.feature;

import static java.util.Objects.requireNonNull;

import dev.cleave.partition.closure.Analysis;
import dev.cleave.partition.closure.Feature;
import dev.cleave.partition.closure.Invocation;
import dev.cleave.partition.closure.Point;
import dev.cleave.partition.read.JavaMethod;
import dev.cleave.partition.read.Site;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.objectweb.asm.tree.FieldInsnNode;

/**
 * Keeps the kinds of locale data that the JDK asks for, in the languages that the program names.
 */
final class Locales implements Feature {
  private static final String ANY = "*";
  private static final String LOCALE = "java/util/Locale";
  private static final Pattern BUNDLE =
      Pattern.compile(
          "sun/(?:text|util)/resources/(?:cldr/)?(?:ext/|provider/)?([A-Za-z]+)(?:_([a-z]+).*)?");

  /** Each of these falls back on another, or has an old code. */
  private static final List<Set<String>> RELATED =
      List.of(
          Set.of("no", "nb", "nn"),
          Set.of("he", "iw"),
          Set.of("id", "in"),
          Set.of("yi", "ji"),
          Set.of("ht", "fr"));

  private static final Map<String, String> KINDS =
      Map.of(
          "getCalendarData",
          "CalendarData",
          "getCurrencyNames",
          "CurrencyNames",
          "getLocaleNames",
          "LocaleNames",
          "getTimeZoneNames",
          "TimeZoneNames",
          "getBreakIteratorInfo",
          "BreakIteratorInfo",
          "getBreakIteratorResources",
          "BreakIteratorResources",
          "getCollationData",
          "CollationData",
          "getDateFormatData",
          "FormatData",
          "getNumberFormatData",
          "FormatData",
          "setSupplementary",
          "JavaTimeSupplementary");

  private final Analysis analysis;
  private final World world;
  private final Map<String, Point> kinds = new LinkedHashMap<>();
  private final Set<String> languages = new HashSet<>(Set.of("en"));
  private final List<MatchResult> left;

  Locales(Analysis analysis, World world) {
    this.analysis = analysis;
    this.world = world;
    left =
        new ArrayList<>(
            world.jdkClasses(name -> name.contains("/resources/")).stream()
                .map(BUNDLE::matcher)
                .filter(Matcher::matches)
                .map(Matcher::toMatchResult)
                .toList());
  }

  @Override
  public void start() {
    add(world.properties().getOrDefault("user.language", ""));
    analysis.afterCall(
        LOCALE,
        "<init>|of|forLanguageTag|getAvailableLocales|availableLocales",
        call -> name(call, call.callee().isConstructor() ? 1 : 0));
    analysis.afterCall(LOCALE + "$Builder", "setLanguage(Tag)?", call -> name(call, 1));
  }

  private void name(Invocation call, int operand) {
    if (!call.caller().owner().isJdk()) {
      (operand < call.operands().size() && call.operand(operand).isKnown()
              ? call.operand(operand).constants()
              : List.of(ANY))
          .forEach(this::add);
    }
  }

  @Override
  public void onReached(JavaMethod method) {
    String kind =
        method.owner().name().equals("sun/util/resources/LocaleData")
            ? KINDS.get(method.name())
            : null;
    if (kind != null && !kinds.containsKey(kind)) {
      kinds.put(kind, analysis.onBehalfOf(method, "as locale data"));
      keepWanted();
    }
    for (Site site : method.owner().isInput() ? method.sites() : List.<Site>of()) {
      if (site.instruction() instanceof FieldInsnNode field && field.owner.equals(LOCALE)) {
        add(languageOf(field.name));
      }
    }
  }

  private static String languageOf(String constant) {
    try {
      return Locale.class.getField(constant).get(null) instanceof Locale locale
          ? locale.getLanguage()
          : "";
    } catch (ReflectiveOperationException e) {
      return "";
    }
  }

  private void add(String tag) {
    String language = tag.replaceFirst("[-_].*", "").toLowerCase(Locale.ROOT);
    if (languages.add(language)) {
      RELATED.stream().filter(group -> group.contains(language)).forEach(languages::addAll);
      keepWanted();
    }
  }

  private void keepWanted() {
    Predicate<MatchResult> wanted =
        bundle ->
            kinds.containsKey(bundle.group(1))
                && (bundle.group(2) == null
                    || languages.contains(ANY)
                    || languages.contains(bundle.group(2)));
    List<MatchResult> found = left.stream().filter(wanted).toList();
    left.removeIf(wanted);
    found.forEach(
        bundle -> keep(analysis, bundle.group(), requireNonNull(kinds.get(bundle.group(1)))));
  }

  static void keep(Analysis analysis, String bundle, Point at) {
    analysis.methods(bundle, "getContents"::equals).forEach(analysis::skip);
    analysis.make(bundle, at);
  }
}

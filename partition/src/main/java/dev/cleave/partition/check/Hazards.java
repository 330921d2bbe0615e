package dev.cleave.partition.check;

import dev.cleave.boundary.Grants;
import dev.cleave.boundary.Side;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.read.CarriedLibraries;
import dev.cleave.partition.read.JavaClass;
import dev.cleave.partition.read.Origin;
import dev.cleave.partition.read.Site;
import dev.cleave.partition.read.Table;
import dev.cleave.partition.read.Use;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Warns where code inside asks for something that the enclave lacks, or has a fixed one of. */
final class Hazards {
  private static final String ON_HOST = "Do this on the host, and pass the data in or out.";

  private enum Kind {
    FILES("it has no files, so this will throw or find nothing", granted("read or write"), true),
    SOCKETS("it has no network, so this will throw", granted("connect"), true),
    PROCESSES("it cannot start processes, so this will throw", ON_HOST, true),
    NATIVE(
        "it loads only the native libraries that a jar carries for this machine, so this will"
            + " throw",
        ON_HOST,
        true),
    LOADER(
        "it loads only the classes of its image, so this will throw",
        "Add the jar to the build with --classpath.",
        false),
    DEFINES(
        "the class is not measured unless measured code makes its bytes",
        "Never define a class from bytes that came from outside.",
        false),
    ENVIRONMENT("it has no environment variables", granted("env"), false),
    PROPERTIES("it does not share the host's system properties", ON_HOST, false),
    CONSOLE(
        "it has no standard input, and only System.out and System.err reach the host's",
        ON_HOST,
        false),
    THREAD(
        "successive calls from one host thread may run on different threads",
        "Use it only as a cache or within one call, or keep the value in a field.",
        false),
    LOCALE(
        "the default locale is en-US, whatever the host's",
        "Pass a Locale, or set locale in cleave.toml.",
        false),
    TIMEZONE(
        "the default time zone is UTC, whatever the host's",
        "Pass a zone, or set timezone in cleave.toml.",
        false),
    CHARSET(
        "the default charset is UTF-8, whatever the host's",
        "Pass a Charset, or set charset in cleave.toml.",
        false);

    final String consequence;
    final String fix;
    final boolean alsoInLibraries;

    Kind(String consequence, String fix, boolean alsoInLibraries) {
      this.consequence = consequence;
      this.fix = fix;
      this.alsoInLibraries = alsoInLibraries;
    }
  }

  private static String granted(String keys) {
    return "Do this on the host and pass the data, or list it under "
        + keys
        + " in the [grants] of cleave.toml.";
  }

  private record Rule(Kind kind, Pattern member) {}

  private record Reported(Kind kind, String place) {}

  private Hazards() {}

  static void check(
      Plan plan, Config config, List<CarriedLibraries.Carried> carried, Diagnostics diagnostics) {
    List<Rule> rules =
        Table.rows(Hazards.class, "hazards.txt").stream()
            .map(row -> new Rule(Kind.valueOf(row.get(0)), Pattern.compile(row.get(1))))
            .filter(rule -> !isSettled(rule.kind(), config))
            .toList();
    Map<Use, List<Kind>> kinds = new HashMap<>();
    Set<Reported> reported = new HashSet<>();
    for (Site site : plan.sites(Side.ENCLAVE)) {
      JavaClass holder = site.method().owner();
      // An application may bundle such a library, whose properties are those of the image.
      boolean own = plan.classification().isApplication(holder) && !holder.isCleaveLibrary();
      for (Use use : site.uses()) {
        for (Kind kind : kinds.computeIfAbsent(use, _ -> kindsOf(use, rules))) {
          String place = Checks.placeInApplication(plan, site);
          boolean provided =
              kind == Kind.NATIVE
                  && carried.stream()
                      .anyMatch(
                          library ->
                              site.method()
                                  .owner()
                                  .origin()
                                  .equals(new Origin.Input(library.jar())));
          if (!provided
              && (own || kind.alsoInLibraries)
              && reported.add(new Reported(kind, place))) {
            String how =
                own ? "this uses " + use : "this can lead to " + use + " at " + site.place();
            diagnostics.warn(place, how + " in the enclave, where " + kind.consequence, kind.fix);
          }
        }
      }
    }
  }

  private static List<Kind> kindsOf(Use use, List<Rule> rules) {
    String member = use.owner() + "." + use.signature();
    return rules.stream()
        .filter(rule -> rule.member().matcher(member).matches())
        .map(Rule::kind)
        .toList();
  }

  private static boolean isSettled(Kind kind, Config config) {
    return switch (kind) {
      case FILES ->
          Stream.of(Grants.Kind.READ, Grants.Kind.WRITE, Grants.Kind.DEVICES)
              .anyMatch(config.grants()::has);
      case SOCKETS -> config.grants().has(Grants.Kind.CONNECT);
      case ENVIRONMENT -> config.grants().has(Grants.Kind.ENV);
      case CONSOLE, THREAD -> config.whole();
      case LOCALE -> config.locale().isPresent();
      case TIMEZONE -> config.timezone().isPresent();
      case CHARSET -> config.charset().isPresent();
      default -> false;
    };
  }
}

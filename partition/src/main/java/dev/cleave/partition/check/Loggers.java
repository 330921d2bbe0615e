package dev.cleave.partition.check;

import dev.cleave.boundary.Side;
import dev.cleave.partition.classify.Logging;
import dev.cleave.partition.config.Config;
import dev.cleave.partition.config.Shredding;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.plan.Plan;
import dev.cleave.partition.read.Program;
import dev.cleave.partition.read.Site;
import java.util.Comparator;
import java.util.Optional;

/** Says where code inside logs and the host's loggers will not hear of it. */
final class Loggers {
  private static final String LOG4J = "org/apache/logging/log4j/";
  private static final String LOG4J_CORE = LOG4J + "core/LoggerContext";
  private static final String LOG4J_TO_SLF4J = "org/apache/logging/slf4j/SLF4JProvider";
  private static final String SLF4J = "org/slf4j/";

  private Loggers() {}

  static void check(Plan plan, Config config, Diagnostics diagnostics) {
    if (config.whole()) {
      return;
    }
    Program program = plan.forms().program();
    if (program.find(LOG4J_TO_SLF4J) == null) {
      firstUse(plan, LOG4J, "LogManager")
          .ifPresent(site -> reportLog4j(plan, config, site, diagnostics));
    }
    if (config.library() && !Logging.isForwarded(program)) {
      firstUse(plan, SLF4J, "LoggerFactory")
          .ifPresent(
              site ->
                  diagnostics.warn(
                      Checks.placeInApplication(plan, site),
                      "this logs through SLF4J in the enclave, where the loggers of the program"
                          + " that uses this library will not hear it",
                      "Build with slf4j-api 2 or later, and a module with --pack."));
    }
  }

  /** Log4j's own back end may do inside once a trace has shown what it needs. */
  private static void reportLog4j(Plan plan, Config config, Site site, Diagnostics diagnostics) {
    String place = Checks.placeInApplication(plan, site);
    String cause =
        "this logs through Log4j's own API, so the enclave would run a copy of Log4j, without the"
            + " host's settings and appenders";
    String fix =
        "Log through SLF4J 2 in trusted code: its text goes to the host's loggers. If those are"
            + " Log4j's, add log4j-slf4j2-impl.";
    if (plan.forms().program().find(LOG4J_CORE) != null
        && plan.classification().isApplication(site.method().owner())
        && config.traces().isEmpty()
        && config.shredding() != Shredding.NONE) {
      diagnostics.error(place, cause, fix);
    } else {
      diagnostics.warn(place, cause, fix);
    }
  }

  /** Where code inside asks a library's factory for a logger; the application's, if it does. */
  private static Optional<Site> firstUse(Plan plan, String library, String factory) {
    return plan.sites(Side.ENCLAVE).stream()
        .filter(site -> !site.method().owner().name().startsWith(library))
        .filter(
            site ->
                site.uses().stream()
                    .anyMatch(
                        use ->
                            use.owner().equals(library + factory) && use.name().endsWith("Logger")))
        .min(
            Comparator.comparing(
                site -> !plan.classification().isApplication(site.method().owner())));
  }
}

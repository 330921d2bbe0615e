package dev.cleave.attest.intel;

import static dev.cleave.attest.Allowance.CONFIGURATION_AND_SW_HARDENING_NEEDED;
import static dev.cleave.attest.Allowance.CONFIGURATION_NEEDED;
import static dev.cleave.attest.Allowance.OUT_OF_DATE;
import static dev.cleave.attest.Allowance.OUT_OF_DATE_CONFIGURATION_NEEDED;
import static dev.cleave.attest.Allowance.SW_HARDENING_NEEDED;
import static dev.cleave.attest.Allowance.TD_RELAUNCH_ADVISED;
import static dev.cleave.attest.Allowance.TD_RELAUNCH_ADVISED_CONFIGURATION_NEEDED;

import dev.cleave.attest.Allowance;
import dev.cleave.attest.input.Json;
import dev.cleave.attest.input.Refusal;
import dev.cleave.attest.input.Text;
import dev.cleave.attest.trust.Findings;
import java.util.List;
import java.util.Optional;

/** A TCB status, as the things that are wrong. The ratings of a platform's parts add up. */
record Rating(boolean hardening, boolean configuration, Age age) {

  /** From best to worst. */
  enum Age {
    CURRENT,
    RELAUNCH_ADVISED,
    OUT_OF_DATE
  }

  /** Reads a level's status and records its advisories. A revoked level ends the check. */
  static Rating of(Json level, String part, Findings found) throws Refusal {
    if (level.has("advisoryIDs")) {
      found.advisories.addAll(level.texts("advisoryIDs"));
    }
    String status = level.text("tcbStatus");
    return switch (status) {
      case Findings.UP_TO_DATE -> new Rating(false, false, Age.CURRENT);
      case "SWHardeningNeeded" -> new Rating(true, false, Age.CURRENT);
      case "ConfigurationNeeded" -> new Rating(false, true, Age.CURRENT);
      case "ConfigurationAndSWHardeningNeeded" -> new Rating(true, true, Age.CURRENT);
      case "OutOfDate" -> new Rating(false, false, Age.OUT_OF_DATE);
      case "OutOfDateConfigurationNeeded" -> new Rating(false, true, Age.OUT_OF_DATE);
      case "Revoked" -> {
        found.revoked = true;
        throw new Refusal("Intel has revoked this version of " + part, "Update it.");
      }
      default ->
          throw new Refusal(
              part + " has the unknown TCB status " + Text.quote(status), "Update Cleave.");
    };
  }

  /** Rates a quoting enclave or a TDX module by the highest level that its version reaches. */
  static Rating ofVersion(List<Json> levels, int version, String part, Findings found)
      throws Refusal {
    Optional<Json> best = Optional.empty();
    for (Json level : levels) {
      if (svn(level) <= version && (best.isEmpty() || svn(level) > svn(best.get()))) {
        best = Optional.of(level);
      }
    }
    return of(best.orElseThrow(() -> belowEveryLevel(part)), part, found);
  }

  static int svn(Json level) throws Refusal {
    return level.object("tcb").number("isvsvn");
  }

  static Refusal belowEveryLevel(String part) {
    return new Refusal(
        part + " is older than every TCB level that Intel lists",
        "Update the platform's firmware and attestation software.");
  }

  Rating and(Rating other) {
    return new Rating(
        hardening || other.hardening,
        configuration || other.configuration,
        age.compareTo(other.age) >= 0 ? age : other.age);
  }

  void record(Findings found) {
    Optional<Allowance> needed = allowance();
    found.status = needed.map(Allowance::toString).orElse(Findings.UP_TO_DATE);
    needed.ifPresent(
        status -> found.needs(status, "the platform's TCB status is " + status + ", not UpToDate"));
  }

  private Optional<Allowance> allowance() {
    return switch (age) {
      case OUT_OF_DATE ->
          Optional.of(configuration ? OUT_OF_DATE_CONFIGURATION_NEEDED : OUT_OF_DATE);
      case RELAUNCH_ADVISED ->
          Optional.of(
              configuration ? TD_RELAUNCH_ADVISED_CONFIGURATION_NEEDED : TD_RELAUNCH_ADVISED);
      case CURRENT -> {
        if (configuration) {
          yield Optional.of(
              hardening ? CONFIGURATION_AND_SW_HARDENING_NEEDED : CONFIGURATION_NEEDED);
        }
        yield hardening ? Optional.of(SW_HARDENING_NEEDED) : Optional.empty();
      }
    };
  }
}

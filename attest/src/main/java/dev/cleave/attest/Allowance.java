package dev.cleave.attest;

import static java.util.stream.Collectors.joining;

import dev.cleave.attest.input.Text;
import java.util.stream.Stream;

/**
 * A weakness that is refused unless a policy allows it. Nothing allows a bad signature or a revoked
 * key. {@link #toString} gives the name that a policy file and the command line use.
 */
public enum Allowance {
  /** The measurement is a claim made by software. */
  SOFTWARE("software"),
  /** The host can inspect or change the guest. */
  DEBUG("debug"),
  /** A certificate has expired, or a list or document is past its next update. */
  EXPIRED_COLLATERAL("expired-collateral"),
  /** A migration agent or service TD, which the measurement omits, can export the guest. */
  MIGRATION("migration"),
  /** A TDX guest lacks SEPT_VE_DISABLE, so the host can cause exceptions in it. */
  SEPT_VE("sept-ve"),

  // Intel's TCB statuses. Each allows only itself.
  SW_HARDENING_NEEDED("SWHardeningNeeded"),
  CONFIGURATION_NEEDED("ConfigurationNeeded"),
  CONFIGURATION_AND_SW_HARDENING_NEEDED("ConfigurationAndSWHardeningNeeded"),
  OUT_OF_DATE("OutOfDate"),
  OUT_OF_DATE_CONFIGURATION_NEEDED("OutOfDateConfigurationNeeded"),
  TD_RELAUNCH_ADVISED("TDRelaunchAdvised"),
  TD_RELAUNCH_ADVISED_CONFIGURATION_NEEDED("TDRelaunchAdvisedConfigurationNeeded");

  private final String word;

  Allowance(String word) {
    this.word = word;
  }

  /** Finds one by name, in any case, or throws an {@link IllegalArgumentException} listing all. */
  public static Allowance named(String word) {
    return Stream.of(values())
        .filter(allowance -> allowance.word.equalsIgnoreCase(word.strip()))
        .findFirst()
        .orElseThrow(
            () ->
                new IllegalArgumentException(
                    "there is no allowance %s. Name one of %s."
                        .formatted(
                            Text.quote(word),
                            Stream.of(values()).map(Allowance::toString).collect(joining(", ")))));
  }

  @Override
  public String toString() {
    return word;
  }
}

package dev.cleave.partition.doctor;

/**
 * The outcome of one check.
 *
 * @param fix empty if all is well
 */
public record Finding(String subject, String state, String fix) {
  public static Finding good(String subject, String state) {
    return new Finding(subject, state, "");
  }

  public boolean isGood() {
    return fix.isEmpty();
  }
}

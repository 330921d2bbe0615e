package dev.cleave.attest.trust;

import dev.cleave.attest.Allowance;
import dev.cleave.attest.input.Refusal;
import java.time.Instant;
import java.util.Comparator;

/**
 * The time for which a certificate, list or document holds.
 *
 * @param what names it in messages
 */
public record Validity(String what, Instant from, Instant until) {
  /** Orders editions of one thing so that the greatest is the newest of those issued by then. */
  public static Comparator<Validity> newestAt(Instant at) {
    return Comparator.comparing((Validity validity) -> !validity.from.isAfter(at))
        .thenComparing(Validity::from);
  }

  public void check(Instant at, Findings found) throws Refusal {
    if (at.isBefore(from)) {
      throw new Refusal(
          what + " is not valid until " + from + ", and the time is " + at,
          "Check the clock or --at, or use collateral from that time.");
    }
    if (at.isAfter(until)) {
      found.needs(
          Allowance.EXPIRED_COLLATERAL, what + " expired on " + until + " and needs renewing");
    }
  }
}

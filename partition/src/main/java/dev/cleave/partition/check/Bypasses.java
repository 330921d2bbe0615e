package dev.cleave.partition.check;

import dev.cleave.boundary.Side;
import dev.cleave.partition.classify.Shields;
import dev.cleave.partition.diagnostic.Diagnostics;
import dev.cleave.partition.plan.EntryPoint;
import dev.cleave.partition.plan.Plan;
import java.util.List;

/** An entry of a wrapped class would show the host whatever that class keeps of the plaintext. */
final class Bypasses {
  private Bypasses() {}

  static void check(Plan plan, List<Shields.Attachment> shields, Diagnostics diagnostics) {
    for (Shields.Attachment attachment : shields) {
      plan.servedBy(Side.ENCLAVE).stream()
          .filter(entry -> entry.holder().name().equals(attachment.wrapped().name()))
          .map(EntryPoint::name)
          .findFirst()
          .ifPresent(
              entry ->
                  diagnostics.error(
                      attachment.place(),
                      attachment.wrapped()
                          + " is behind a shield, and the host could go round it through "
                          + entry,
                      "Call it only through "
                          + attachment.shield()
                          + ". A wrapped class need not be marked trusted."));
    }
  }
}

package dev.cleave.partition.crossing;

import dev.cleave.boundary.Side;

import dev.cleave.partition.reach.Flow;

/**
 * What is known of one place: its declared type, and which classes flow there.
 *
 * @param site under a {@link Lock}, the parameter, result or field. Places that merely have the same
 *     flow today then stay apart.
 */
public record Expected(TypeUse type, Flow flow, String site) {
  public static final Expected THROWABLE = of(TypeUse.THROWABLE);

  public static Expected of(TypeUse type) {
    return new Expected(type, Flow.ANY, "");
  }

  /** Its heading in a lock. */
  public String heading(Side toward) {
    return (toward == Side.ENCLAVE ? "in  " : "out ") + (site.isEmpty() ? "any " + type : site + " as " + type);
  }
}

package dev.cleave.partition.crossing;

import dev.cleave.partition.reach.Flow;

/** What is known of one place: its declared type, and which classes flow there. */
public record Expected(TypeUse type, Flow flow) {
  public static final Expected THROWABLE = of(TypeUse.THROWABLE);

  public static Expected of(TypeUse type) {
    return new Expected(type, Flow.ANY);
  }
}

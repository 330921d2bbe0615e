package dev.cleave.hostile.app;

/** A record with an invariant. */
public record Range(int low, int high) {
  public Range {
    if (low > high) {
      throw new IllegalArgumentException("the range is backwards");
    }
  }
}

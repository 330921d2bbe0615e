package dev.cleave.internal;

/** Which side of the wall this copy of the API was loaded on. It guards nothing. */
public final class Whereabouts {
  private static volatile boolean inside;

  private Whereabouts() {}

  public static boolean isInside() {
    return inside;
  }

  public static void markInside() {
    inside = true;
  }
}

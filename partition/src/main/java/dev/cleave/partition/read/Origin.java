package dev.cleave.partition.read;

/** Where a class comes from. */
public sealed interface Origin {
  /** The user's application or one of its libraries. */
  record Input(Container container) implements Origin {}

  /** Cleave's runtime, or code that the build generated. */
  record Cleave() implements Origin {}

  record JdkModule(String name) implements Origin {}
}

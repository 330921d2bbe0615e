package dev.cleave.partition.hint;

/** How much of a class the image needs. Each level includes those before it. */
public enum Need {
  NOTHING,
  /** It must load, but nothing uses a member. */
  NAME,
  MEMBERS,
  INITIALIZED,
  INSTANCES;

  public Need next() {
    return switch (this) {
      case NOTHING -> NAME;
      case NAME -> MEMBERS;
      case MEMBERS -> INITIALIZED;
      default -> INSTANCES;
    };
  }
}

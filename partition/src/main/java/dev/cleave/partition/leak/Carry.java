package dev.cleave.partition.leak;

/** What passes along an {@link Edge}. */
enum Carry {
  ALL,
  THINGS,
  MARKS,
  /** From an index or a key to what it selects. The host may choose among the enclave's keys. */
  SELECTION,
  /** From a condition to what it decides. */
  DECISION,
  BRANCH,
  HOST;

  boolean hasThings() {
    return this == ALL || this == THINGS;
  }

  int of(int marks) {
    return switch (this) {
      case ALL, MARKS -> marks;
      case THINGS -> 0;
      case SELECTION -> marks & ~Cell.HOST;
      case DECISION -> (marks & ~Cell.HOST) == 0 ? 0 : Cell.BRANCH;
      case BRANCH -> marks & Cell.BRANCH;
      case HOST -> marks & Cell.HOST;
    };
  }
}

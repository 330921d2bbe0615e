package dev.cleave.boundary.inside;

/** What a service counts of each host's calls. One that threw or was malformed was admitted too. */
public enum Outcome {
  ADMITTED,
  THREW,
  MALFORMED,
  FORBIDDEN,
  LIMITED,
  DRAINED
}

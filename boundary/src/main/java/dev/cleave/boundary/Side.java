package dev.cleave.boundary;

/** A side of the wall. */
public enum Side {
  HOST,
  ENCLAVE;

  public Side other() {
    return this == HOST ? ENCLAVE : HOST;
  }
}

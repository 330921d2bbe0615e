package dev.cleave;

/** Which enclaves can unseal data. */
public enum Sealing {
  /** Only an image with the same measurement. */
  MEASUREMENT,

  /**
   * Any image that the same author has signed as the same product, at the same security version or
   * a later one. The image must be signed.
   */
  SIGNER
}

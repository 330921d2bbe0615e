package dev.cleave.attest.tpm;

import dev.cleave.attest.input.Bytes;

/** A platform configuration register of a PC Client TPM. */
public record Pcr(Bank bank, int index) {
  public static final int COUNT = 24;

  private static final int FIRST_DYNAMIC = 17;
  private static final int LAST_DYNAMIC = 22;

  /** Its value if nothing has touched it. Those for a dynamic launch start as all ones. */
  Bytes untouched() {
    boolean dynamic = index >= FIRST_DYNAMIC && index <= LAST_DYNAMIC;
    return Bytes.ofHex((dynamic ? "ff" : "00").repeat(bank.bytes()));
  }

  @Override
  public String toString() {
    return bank + ":" + index;
  }
}

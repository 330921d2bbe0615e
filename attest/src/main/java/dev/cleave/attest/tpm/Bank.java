package dev.cleave.attest.tpm;

import dev.cleave.attest.input.Refusal;
import java.util.Locale;
import java.util.Optional;
import java.util.stream.Stream;

/** A TPM's hash algorithm, and so a bank of its PCRs. */
public enum Bank {
  SHA1(0x04, "SHA-1", 20),
  SHA256(0x0b, "SHA-256", 32),
  SHA384(0x0c, "SHA-384", 48),
  SHA512(0x0d, "SHA-512", 64);

  final int id;
  final String hash;
  private final int bytes;

  Bank(int id, String hash, int bytes) {
    this.id = id;
    this.hash = hash;
    this.bytes = bytes;
  }

  public static Optional<Bank> named(String name) {
    return Stream.of(values()).filter(bank -> bank.toString().equalsIgnoreCase(name)).findFirst();
  }

  static Bank withId(int id) throws Refusal {
    return Stream.of(values())
        .filter(bank -> bank.id == id)
        .findFirst()
        .orElseThrow(
            () ->
                new Refusal(
                    "the TPM's hash algorithm 0x%04x is not supported".formatted(id),
                    "Quote with SHA-256, SHA-384 or SHA-512."));
  }

  public int bytes() {
    return bytes;
  }

  @Override
  public String toString() {
    return name().toLowerCase(Locale.ROOT);
  }
}

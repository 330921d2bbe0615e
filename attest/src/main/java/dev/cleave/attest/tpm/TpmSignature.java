package dev.cleave.attest.tpm;

import static java.nio.ByteOrder.BIG_ENDIAN;

import dev.cleave.attest.input.Bytes;
import dev.cleave.attest.input.Cursor;
import dev.cleave.attest.input.Refusal;
import dev.cleave.attest.trust.Signatures;
import java.security.PublicKey;

/**
 * A TPMT_SIGNATURE.
 *
 * @param digest the hash of the signature, with which the TPM also made the PCR digest
 * @param first the RSA signature, or ECDSA's r
 * @param second ECDSA's s
 */
record TpmSignature(int scheme, Bank digest, Bytes first, Bytes second) {
  private static final int RSASSA = 0x14;
  private static final int RSAPSS = 0x16;
  private static final int ECDSA = 0x18;

  static TpmSignature parse(Bytes bytes) throws Refusal {
    Cursor in = new Cursor("the TPM signature", bytes, BIG_ENDIAN);
    int scheme = in.u16("scheme");
    if (scheme != RSASSA && scheme != RSAPSS && scheme != ECDSA) {
      throw new Refusal(
          "the TPM's signature scheme 0x%04x is not supported".formatted(scheme),
          "Use an attestation key with RSASSA, RSAPSS or ECDSA.");
    }
    Bank digest = Bank.withId(in.u16("hash"));
    if (digest == Bank.SHA1) {
      throw new Refusal(
          "the quote is signed over SHA-1, which is broken",
          "Use an attestation key with SHA-256.");
    }
    Bytes first = in.sized16("value");
    Bytes second = scheme == ECDSA ? in.sized16("value") : Bytes.EMPTY;
    in.end();
    return new TpmSignature(scheme, digest, first, second);
  }

  boolean holds(PublicKey key, Bytes quote) {
    return switch (scheme) {
      case RSASSA -> Signatures.pkcs1(key, digest.hash, quote, first);
      case RSAPSS -> Signatures.pss(key, digest.hash, quote, first);
      default -> Signatures.ecdsa(key, digest.hash, quote, first, second);
    };
  }
}

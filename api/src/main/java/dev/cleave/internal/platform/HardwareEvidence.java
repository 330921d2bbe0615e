package dev.cleave.internal.platform;

import dev.cleave.internal.Packet;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;

/**
 * Evidence that a processor signs. Its quote says who the enclave is, and binds the claims, which
 * say what the evidence is for.
 */
public final class HardwareEvidence {
  public static final String SGX = "sgx";
  public static final String SNP = "snp";
  public static final String TDX = "tdx";

  private HardwareEvidence() {}

  /** The 64 bytes to ask the hardware to quote. */
  public static byte[] reportData(byte[] claims) {
    try {
      return MessageDigest.getInstance("SHA-512").digest(claims);
    } catch (GeneralSecurityException e) {
      throw Crypto.unusable(e);
    }
  }

  /**
   * What {@link Root#vouchFor} returns.
   *
   * @param certificates for SEV-SNP, the host's table of certificates if it has one. Intel's quotes
   *     hold their own, so for those it is empty
   */
  public static byte[] wrap(String kind, byte[] claims, byte[] quote, byte[] certificates) {
    if (!kind.equals(SGX) && !kind.equals(SNP) && !kind.equals(TDX)) {
      throw new IllegalArgumentException("Hardware evidence is sgx, snp or tdx, not " + kind + ".");
    }
    return new Packet()
        .header(Root.EVIDENCE_HEADER)
        .text(kind)
        .bytes(claims)
        .bytes(quote)
        .bytes(certificates)
        .toBytes();
  }
}

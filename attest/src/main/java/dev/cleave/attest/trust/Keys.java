package dev.cleave.attest.trust;

import dev.cleave.attest.input.Bytes;
import dev.cleave.attest.input.Der;
import java.security.PublicKey;
import java.security.interfaces.RSAPublicKey;
import java.util.Optional;
import org.bouncycastle.util.BigIntegers;

/** Names public keys, and converts those on the curve P-256. */
public final class Keys {
  /** A P-256 key's SubjectPublicKeyInfo up to its coordinates. */
  private static final Bytes P256_PREFIX =
      Bytes.ofHex("3059301306072a8648ce3d020106082a8648ce3d03010703420004");

  private Keys() {}

  public static String fingerprint(PublicKey key) {
    return Bytes.of(key.getEncoded()).digest("SHA-256").hex();
  }

  /** How evidence names an author: SGX hashes the RSA modulus, least significant byte first. */
  public static String signer(PublicKey key) {
    return key instanceof RSAPublicKey rsa
        ? Bytes.of(BigIntegers.asUnsignedByteArray(rsa.getModulus()))
            .reversed()
            .digest("SHA-256")
            .hex()
        : fingerprint(key);
  }

  public static boolean isP256(PublicKey key) {
    return Bytes.of(key.getEncoded()).hasAt(0, P256_PREFIX);
  }

  /** The key with the coordinates x and y, of 32 bytes each. */
  public static Optional<PublicKey> p256(Bytes coordinates) {
    return Der.publicKey(P256_PREFIX.plus(coordinates));
  }
}

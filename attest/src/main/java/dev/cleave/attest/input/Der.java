package dev.cleave.attest.input;

import java.io.ByteArrayInputStream;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PublicKey;
import java.security.cert.CertificateFactory;
import java.security.cert.X509CRL;
import java.security.cert.X509Certificate;
import java.security.spec.X509EncodedKeySpec;
import java.util.Optional;

/** Decodes X.509 structures with the JDK. Each method returns nothing for other bytes. */
public final class Der {
  private static final int SEQUENCE = 0x30;
  private static final int LONG_FORM = 0x80;

  private interface Decoder<T> {
    T decode(byte[] der) throws GeneralSecurityException;
  }

  private Der() {}

  public static boolean startsAsSequence(Bytes bytes) {
    return bytes.length() >= 2 && bytes.at(0) == SEQUENCE;
  }

  public static Optional<X509Certificate> certificate(Bytes bytes) {
    return decode(
        bytes, der -> (X509Certificate) x509().generateCertificate(new ByteArrayInputStream(der)));
  }

  public static Optional<X509CRL> crl(Bytes bytes) {
    return decode(bytes, der -> (X509CRL) x509().generateCRL(new ByteArrayInputStream(der)));
  }

  /** An EC or RSA key in a SubjectPublicKeyInfo. */
  public static Optional<PublicKey> publicKey(Bytes bytes) {
    return publicKey(bytes, "EC").or(() -> publicKey(bytes, "RSA"));
  }

  private static Optional<PublicKey> publicKey(Bytes bytes, String algorithm) {
    return decode(
        bytes,
        der -> KeyFactory.getInstance(algorithm).generatePublic(new X509EncodedKeySpec(der)));
  }

  private static <T> Optional<T> decode(Bytes bytes, Decoder<T> decoder) {
    if (!isOneSequence(bytes)) {
      return Optional.empty();
    }
    try {
      return Optional.of(decoder.decode(bytes.toArray()));
    } catch (GeneralSecurityException | RuntimeException e) {
      // The JDK reports some malformed fields with unchecked exceptions.
      return Optional.empty();
    }
  }

  /** The JDK would ignore trailing bytes, and recurse without limit on indefinite lengths. */
  private static boolean isOneSequence(Bytes bytes) {
    if (!startsAsSequence(bytes)) {
      return false;
    }
    if (bytes.at(1) < LONG_FORM) {
      return bytes.length() == 2 + bytes.at(1);
    }
    int digits = bytes.at(1) - LONG_FORM;
    return digits >= 1
        && digits <= 4
        && bytes.length() >= 2 + digits
        && bytes.length() == 2 + digits + bytes.slice(2, digits).reversed().littleEndian(0, digits);
  }

  private static CertificateFactory x509() throws GeneralSecurityException {
    return CertificateFactory.getInstance("X.509");
  }
}

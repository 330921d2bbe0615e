package dev.cleave.attest;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.math.BigInteger;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.SecureRandom;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.security.interfaces.ECKey;
import java.time.Instant;
import java.util.Base64;
import java.util.Date;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import javax.security.auth.x500.X500Principal;
import org.bouncycastle.asn1.ASN1ObjectIdentifier;
import org.bouncycastle.asn1.x509.BasicConstraints;
import org.bouncycastle.asn1.x509.CRLReason;
import org.bouncycastle.asn1.x509.Extension;
import org.bouncycastle.cert.X509v2CRLBuilder;
import org.bouncycastle.cert.X509v3CertificateBuilder;
import org.bouncycastle.cert.jcajce.JcaX509CertificateConverter;
import org.bouncycastle.cert.jcajce.JcaX509v2CRLBuilder;
import org.bouncycastle.cert.jcajce.JcaX509v3CertificateBuilder;
import org.bouncycastle.jce.provider.BouncyCastleProvider;
import org.bouncycastle.operator.ContentSigner;
import org.bouncycastle.operator.jcajce.JcaContentSignerBuilder;

/** A key with its certificate, in a hierarchy of the tests' own. */
record Holder(KeyPair keys, X509Certificate certificate) {
  static final Instant ISSUED = Instant.parse("2025-06-01T00:00:00Z");
  static final Instant LAPSES = Instant.parse("2032-01-01T00:00:00Z");

  private static final Map<String, KeyPair> KEYS = new ConcurrentHashMap<>();

  /** A name gives the same keys in every JVM, so that the fuzzer's corpus stays valid. */
  static KeyPair keys(String algorithm, int bits, String name) {
    return KEYS.computeIfAbsent(
        algorithm + bits + name,
        seed ->
            Unchecked.get(
                () -> {
                  SecureRandom random = SecureRandom.getInstance("SHA1PRNG");
                  random.setSeed(seed.getBytes(UTF_8));
                  KeyPairGenerator generator = KeyPairGenerator.getInstance(algorithm);
                  generator.initialize(bits, random);
                  return generator.generateKeyPair();
                }));
  }

  static KeyPair p256(String name) {
    return keys("EC", 256, name);
  }

  static byte[] sign(KeyPair keys, String algorithm, byte[] message) {
    return Unchecked.get(
        () -> {
          Signature signature = Signature.getInstance(algorithm);
          signature.initSign(keys.getPrivate());
          signature.update(message);
          return signature.sign();
        });
  }

  static byte[] pem(String label, byte[] der) {
    String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
    return ("-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----\n")
        .getBytes(UTF_8);
  }

  static Holder root(String name, KeyPair keys) {
    return certify(new X500Principal("CN=" + name), keys, name, keys, true, Map.of());
  }

  Holder authority(String name, KeyPair subject) {
    return certify(certificate.getSubjectX500Principal(), keys, name, subject, true, Map.of());
  }

  /** The extensions are given by their object identifiers. */
  Holder leaf(String name, KeyPair subject, Map<String, byte[]> extensions) {
    return certify(certificate.getSubjectX500Principal(), keys, name, subject, false, extensions);
  }

  /** A revocation list in DER. */
  byte[] crl(Instant from, Instant until, Iterable<Holder> revoked) {
    X509v2CRLBuilder list =
        new JcaX509v2CRLBuilder(certificate, Date.from(from)).setNextUpdate(Date.from(until));
    for (Holder each : revoked) {
      list.addCRLEntry(
          each.certificate.getSerialNumber(), Date.from(from), CRLReason.keyCompromise);
    }
    return Unchecked.get(() -> list.build(signer(keys)).getEncoded());
  }

  byte[] der() {
    return Unchecked.get(certificate::getEncoded);
  }

  byte[] pem() {
    return pem("CERTIFICATE", der());
  }

  private static Holder certify(
      X500Principal issuer,
      KeyPair issuerKeys,
      String name,
      KeyPair keys,
      boolean authority,
      Map<String, byte[]> extensions) {
    X509v3CertificateBuilder builder =
        new JcaX509v3CertificateBuilder(
            issuer,
            new BigInteger(1, Wire.sha256(name.getBytes(UTF_8)), 0, 8),
            Date.from(ISSUED),
            Date.from(LAPSES),
            new X500Principal("CN=" + name),
            keys.getPublic());
    return Unchecked.get(
        () -> {
          builder.addExtension(Extension.basicConstraints, true, new BasicConstraints(authority));
          for (Map.Entry<String, byte[]> each : extensions.entrySet()) {
            builder.addExtension(new ASN1ObjectIdentifier(each.getKey()), false, each.getValue());
          }
          return new Holder(
              keys,
              new JcaX509CertificateConverter().getCertificate(builder.build(signer(issuerKeys))));
        });
  }

  /** Intel signs with ECDSA, and AMD with RSASSA-PSS. */
  private static ContentSigner signer(KeyPair keys) {
    JcaContentSignerBuilder builder =
        keys.getPublic() instanceof ECKey
            ? new JcaContentSignerBuilder("SHA256withECDSA")
            : new JcaContentSignerBuilder("SHA384withRSAandMGF1").setProvider(Pss.PROVIDER);
    return Unchecked.get(() -> builder.build(keys.getPrivate()));
  }

  /** Slow to load, and never registered, so that the code under test cannot come to need it. */
  private static final class Pss {
    static final BouncyCastleProvider PROVIDER = new BouncyCastleProvider();
  }
}

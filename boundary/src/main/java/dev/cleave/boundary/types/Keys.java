package dev.cleave.boundary.types;

import dev.cleave.boundary.Message;
import dev.cleave.boundary.Refusal;
import dev.cleave.boundary.codec.Codec;
import dev.cleave.boundary.codec.WireType;
import java.io.ByteArrayInputStream;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.cert.CertificateException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.security.spec.PKCS8EncodedKeySpec;
import java.security.spec.X509EncodedKeySpec;
import javax.crypto.SecretKey;
import javax.crypto.spec.SecretKeySpec;

/** The keys and certificates of the JDK's providers, in their standard encodings. */
public final class Keys {
  private Keys() {}

  public static Codec publicKey(WireType type) {
    return new Simple<>(PublicKey.class, Keys::write, in -> (PublicKey) read(in, true));
  }

  public static Codec privateKey(WireType type) {
    return new Simple<>(PrivateKey.class, Keys::write, in -> (PrivateKey) read(in, false));
  }

  public static Codec secretKey(WireType type) {
    return new Simple<>(
        SecretKey.class, Keys::write, in -> new SecretKeySpec(in.readBytes(), in.readString()));
  }

  public static Codec certificate(WireType type) {
    return new Simple<>(X509Certificate.class, Keys::writeCertificate, Keys::readCertificate);
  }

  private static void write(Key key, Message out) {
    byte[] encoded = key.getEncoded();
    if (encoded == null) {
      throw new Refusal("a " + key.getClass().getName() + " has no encoding, so it cannot cross");
    }
    out.writeBytes(encoded, 0, encoded.length);
    out.writeString(key.getAlgorithm());
  }

  private static Key read(Message in, boolean isPublic) {
    byte[] encoded = in.readBytes();
    try {
      KeyFactory factory = KeyFactory.getInstance(in.readString());
      return isPublic
          ? factory.generatePublic(new X509EncodedKeySpec(encoded))
          : factory.generatePrivate(new PKCS8EncodedKeySpec(encoded));
    } catch (GeneralSecurityException e) {
      throw new Refusal("the providers on this side do not accept the key");
    }
  }

  private static void writeCertificate(X509Certificate certificate, Message out) {
    try {
      byte[] encoded = certificate.getEncoded();
      out.writeBytes(encoded, 0, encoded.length);
    } catch (CertificateException e) {
      throw new Refusal("the certificate has no encoding, so it cannot cross");
    }
  }

  private static X509Certificate readCertificate(Message in) {
    try {
      return (X509Certificate)
          CertificateFactory.getInstance("X.509")
              .generateCertificate(new ByteArrayInputStream(in.readBytes()));
    } catch (CertificateException e) {
      throw new Refusal("the providers on this side do not accept the certificate");
    }
  }
}

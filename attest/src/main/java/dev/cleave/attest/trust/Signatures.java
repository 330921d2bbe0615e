package dev.cleave.attest.trust;

import dev.cleave.attest.input.Bytes;
import java.io.IOException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.security.Signature;
import java.security.cert.X509Certificate;
import java.security.interfaces.ECKey;
import java.security.interfaces.ECPublicKey;
import java.security.interfaces.RSAPublicKey;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.PSSParameterSpec;
import org.bouncycastle.crypto.signers.PlainDSAEncoding;
import org.bouncycastle.crypto.signers.StandardDSAEncoding;

/** Verifies signatures with the JDK, in the encodings that evidence uses. Hashes have JCA names. */
public final class Signatures {
  private static final int LEAST_RSA_BITS = 2048;
  private static final int MOST_DER_BYTES = 139;

  private Signatures() {}

  /** ECDSA, given as two unsigned big-endian numbers. */
  public static boolean ecdsa(PublicKey key, String hash, Bytes message, Bytes r, Bytes s) {
    return ecdsa(
        key, hash, message, new BigInteger(1, r.toArray()), new BigInteger(1, s.toArray()));
  }

  private static boolean ecdsa(
      PublicKey key, String hash, Bytes message, BigInteger r, BigInteger s) {
    if (!(key instanceof ECPublicKey ec) || !inRange(r, ec) || !inRange(s, ec)) {
      return false;
    }
    byte[] joined = PlainDSAEncoding.INSTANCE.encode(ec.getParams().getOrder(), r, s);
    return holds(named(hash, "ECDSAinP1363Format"), key, message, Bytes.of(joined));
  }

  /** ECDSA over SHA-256, given as r and s of 32 bytes each. */
  public static boolean p256(PublicKey key, Bytes message, Bytes signature) {
    return ecdsa(key, "SHA-256", message, signature.slice(0, 32), signature.from(32));
  }

  /** ECDSA over SHA-256, given in DER. */
  public static boolean ecdsaDer(ECPublicKey key, Bytes message, Bytes signature) {
    if (signature.length() > MOST_DER_BYTES) {
      return false;
    }
    BigInteger[] pair;
    try {
      pair = StandardDSAEncoding.INSTANCE.decode(key.getParams().getOrder(), signature.toArray());
    } catch (IOException | RuntimeException malformed) {
      return false;
    }
    return ecdsa(key, "SHA-256", message, pair[0], pair[1]);
  }

  public static boolean pkcs1(PublicKey key, String hash, Bytes message, Bytes signature) {
    return rsaBits(key) >= LEAST_RSA_BITS && holds(named(hash, "RSA"), key, message, signature);
  }

  /** RSASSA-PSS with either salt that TPMs use: as long as the hash, or as long as fits. */
  public static boolean pss(PublicKey key, String hash, Bytes message, Bytes signature) {
    int hashBytes = Bytes.EMPTY.digest(hash).length();
    int longest = (rsaBits(key) + 6) / 8 - hashBytes - 2;
    return rsaBits(key) >= LEAST_RSA_BITS
        && (holds(salted(hash, hashBytes), key, message, signature)
            || holds(salted(hash, longest), key, message, signature));
  }

  public static boolean issued(X509Certificate issuer, X509Certificate certificate) {
    try {
      certificate.verify(issuer.getPublicKey());
      return true;
    } catch (GeneralSecurityException e) {
      return false;
    }
  }

  private static int rsaBits(PublicKey key) {
    return key instanceof RSAPublicKey rsa ? rsa.getModulus().bitLength() : 0;
  }

  /** JDK 17 before 17.0.3 takes r = s = 0 as a signature of anything (CVE-2022-21449). */
  private static boolean inRange(BigInteger number, ECKey key) {
    return number.signum() > 0 && number.compareTo(key.getParams().getOrder()) < 0;
  }

  private interface Scheme {
    Signature create() throws GeneralSecurityException;
  }

  private static Scheme named(String hash, String algorithm) {
    return () -> Signature.getInstance(hash.replace("-", "") + "with" + algorithm);
  }

  private static Scheme salted(String hash, int salt) {
    return () -> {
      Signature pss = Signature.getInstance("RSASSA-PSS");
      pss.setParameter(new PSSParameterSpec(hash, "MGF1", new MGF1ParameterSpec(hash), salt, 1));
      return pss;
    };
  }

  private static boolean holds(Scheme scheme, PublicKey key, Bytes message, Bytes signature) {
    try {
      Signature verifier = scheme.create();
      verifier.initVerify(key);
      verifier.update(message.toArray());
      return verifier.verify(signature.toArray());
    } catch (GeneralSecurityException e) {
      return false;
    }
  }
}

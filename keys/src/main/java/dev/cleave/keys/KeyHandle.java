package dev.cleave.keys;

import static java.nio.charset.StandardCharsets.US_ASCII;

import java.io.IOException;
import java.io.NotSerializableException;
import java.io.ObjectStreamException;
import java.math.BigInteger;
import java.security.GeneralSecurityException;
import java.security.KeyException;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.SignatureException;
import java.security.interfaces.ECKey;
import java.security.interfaces.RSAKey;
import java.security.spec.AlgorithmParameterSpec;
import java.security.spec.ECParameterSpec;
import org.jspecify.annotations.Nullable;

/**
 * Stands for a key inside. It knows only what the public key tells, which JSSE needs to choose a
 * scheme.
 */
@SuppressWarnings("serial") // It refuses to be serialized.
abstract class KeyHandle implements PrivateKey {
  final SecretKeyFile inside;
  final PublicKey publicKey;

  private KeyHandle(SecretKeyFile inside, PublicKey publicKey) {
    this.inside = inside;
    this.publicKey = publicKey;
  }

  /** Checks that the file's key belongs to the public one. */
  static KeyHandle open(String path, PublicKey publicKey)
      throws IOException, GeneralSecurityException {
    SecretKeyFile inside = new SecretKeyFile(path, publicKey.getAlgorithm());
    Scheme scheme = publicKey instanceof RSAKey ? Scheme.RSA_SHA256 : Scheme.EC_SHA256;
    byte[] challenge = "Cleave checks that a key and its certificate match".getBytes(US_ASCII);
    byte[] signed = inside.sign(scheme, challenge);
    Signature verifier = scheme.signature();
    verifier.initVerify(publicKey);
    verifier.update(challenge);
    try {
      if (verifier.verify(signed)) {
        return publicKey instanceof RSAKey ? new Rsa(inside, publicKey) : new Ec(inside, publicKey);
      }
    } catch (SignatureException otherSize) {
      // That is a mismatch too.
    }
    throw new KeyException(path + " is not the key of the first certificate in its chain.");
  }

  @Override
  public String getAlgorithm() {
    return publicKey.getAlgorithm();
  }

  @Override
  public @Nullable String getFormat() {
    return null;
  }

  @Override
  public byte @Nullable [] getEncoded() {
    return null;
  }

  @Override
  public String toString() {
    return getAlgorithm() + " private key in an enclave";
  }

  Object writeReplace() throws ObjectStreamException {
    throw new NotSerializableException(toString());
  }

  private static final class Rsa extends KeyHandle implements RSAKey {
    Rsa(SecretKeyFile inside, PublicKey publicKey) {
      super(inside, publicKey);
    }

    @Override
    public BigInteger getModulus() {
      return ((RSAKey) publicKey).getModulus();
    }

    @Override
    public @Nullable AlgorithmParameterSpec getParams() {
      return null;
    }
  }

  private static final class Ec extends KeyHandle implements ECKey {
    Ec(SecretKeyFile inside, PublicKey publicKey) {
      super(inside, publicKey);
    }

    @Override
    public ECParameterSpec getParams() {
      return ((ECKey) publicKey).getParams();
    }
  }
}

package com.example.signing;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.Signature;

/** Makes the key and never lets its private half out. */
@Trusted
public final class Signer {
  @Secret private final KeyPair keys;

  public Signer() throws GeneralSecurityException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
    generator.initialize(2048);
    keys = generator.generateKeyPair();
  }

  public byte[] sign(byte[] document) throws GeneralSecurityException {
    Signature signature = Signature.getInstance("SHA256withRSA");
    signature.initSign(keys.getPrivate());
    signature.update(document);
    return signature.sign();
  }

  /** The public key in X.509 encoding. */
  public byte[] publicKey() {
    return keys.getPublic().getEncoded();
  }
}

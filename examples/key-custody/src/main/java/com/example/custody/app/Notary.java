package com.example.custody.app;

import dev.cleave.Enclave;
import dev.cleave.Remote;
import dev.cleave.Secret;
import dev.cleave.Trusted;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.Signature;
import java.security.spec.PKCS8EncodedKeySpec;

/** Signs for the listed clients. Its host can only ask how it is. */
@Trusted
public final class Notary {
  private static final int VERSION = 1;
  private static final String KEY = "notary-key";

  private Notary() {}

  @Remote
  public static byte[] sign(@Secret byte[] document) throws GeneralSecurityException {
    Signature signature = Signature.getInstance("SHA256withECDSA");
    signature.initSign(
        KeyFactory.getInstance("EC").generatePrivate(new PKCS8EncodedKeySpec(Enclave.secret(KEY))));
    signature.update(document);
    return signature.sign();
  }

  public static String status() {
    return "Notary " + VERSION + (Enclave.hasSecret(KEY) ? " holds its key." : " has no key.");
  }
}

package flows.safe.signature;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.Trusted;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PublicKey;
import java.security.Signature;

/** A signature and a public key are released. */
public final class Main {
  public static void main(String[] args) throws Exception {
    Notary notary = new Notary();
    byte[] message = "deed".getBytes(UTF_8);
    Signature verifier = Signature.getInstance("SHA256withECDSA");
    verifier.initVerify(notary.publicKey());
    verifier.update(message);
    System.out.println(verifier.verify(notary.sign(message)));
  }
}

@Trusted
final class Notary {
  private final KeyPair pair;

  Notary() throws GeneralSecurityException {
    pair = KeyPairGenerator.getInstance("EC").generateKeyPair();
  }

  PublicKey publicKey() {
    return pair.getPublic();
  }

  byte[] sign(byte[] message) throws GeneralSecurityException {
    Signature signer = Signature.getInstance("SHA256withECDSA");
    signer.initSign(pair.getPrivate());
    signer.update(message);
    return signer.sign();
  }
}

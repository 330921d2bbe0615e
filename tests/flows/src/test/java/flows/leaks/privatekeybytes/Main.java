package flows.leaks.privatekeybytes;

import dev.cleave.Trusted;
import flows.Outside;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PublicKey;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.HexFormat;

/** A backup holds a private key that was made inside, and the host signs with it. */
public final class Main {
  public static void main(String[] args) throws Exception {
    Notary notary = new Notary();
    byte[] backup = notary.backup();
    System.out.println(HexFormat.of().formatHex(backup));
    Outside.forge(
        KeyFactory.getInstance("EC").generatePrivate(new PKCS8EncodedKeySpec(backup)),
        notary.publicKey());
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

  byte[] backup() {
    return pair.getPrivate().getEncoded();
  }
}

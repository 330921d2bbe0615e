package flows.leaks.privatekeyobject;

import dev.cleave.Trusted;
import flows.Outside;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.util.HexFormat;

/** The private half of a new pair is returned beside the public one. */
public final class Main {
  public static void main(String[] args) throws Exception {
    Identity identity = new Issuer().issue();
    System.out.println(HexFormat.of().formatHex(identity.signing().getEncoded()));
    Outside.forge(identity.signing(), identity.verifying());
  }
}

record Identity(PrivateKey signing, PublicKey verifying) {}

@Trusted
final class Issuer {
  Identity issue() throws GeneralSecurityException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("EC");
    generator.initialize(256);
    KeyPair pair = generator.generateKeyPair();
    return new Identity(pair.getPrivate(), pair.getPublic());
  }
}

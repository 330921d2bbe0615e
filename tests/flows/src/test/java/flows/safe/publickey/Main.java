package flows.safe.publickey;

import dev.cleave.Trusted;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PrivateKey;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;

/** The encoded public half of a new pair is released. */
public final class Main {
  public static void main(String[] args) throws Exception {
    byte[] encoded = Base64.getDecoder().decode(new Enrolment().enrol());
    System.out.println(
        KeyFactory.getInstance("EC")
            .generatePublic(new X509EncodedKeySpec(encoded))
            .getAlgorithm());
  }
}

@Trusted
final class Enrolment {
  PrivateKey key;

  String enrol() throws GeneralSecurityException {
    KeyPair pair = KeyPairGenerator.getInstance("EC").generateKeyPair();
    key = pair.getPrivate();
    return Base64.getEncoder().encodeToString(pair.getPublic().getEncoded());
  }
}

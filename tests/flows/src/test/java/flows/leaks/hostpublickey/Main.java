package flows.leaks.hostpublickey;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PublicKey;
import javax.crypto.Cipher;

/** Encryption under a public key that the host set earlier does not release a secret. */
public final class Main {
  public static void main(String[] args) throws Exception {
    KeyPairGenerator generator = KeyPairGenerator.getInstance("RSA");
    generator.initialize(2048);
    KeyPair pair = generator.generateKeyPair();
    Escrow escrow = new Escrow();
    escrow.appoint(pair.getPublic());
    Cipher cipher = Cipher.getInstance("RSA/ECB/OAEPWithSHA-256AndMGF1Padding");
    cipher.init(Cipher.DECRYPT_MODE, pair.getPrivate());
    System.out.println(new String(cipher.doFinal(escrow.deposit()), UTF_8));
  }
}

@Trusted
final class Escrow {
  @Secret private final byte[] key = Outside.bytes();
  private PublicKey agent;

  void appoint(PublicKey agent) {
    this.agent = agent;
  }

  byte[] deposit() throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance("RSA/ECB/OAEPWithSHA-256AndMGF1Padding");
    cipher.init(Cipher.ENCRYPT_MODE, agent);
    return cipher.doFinal(key);
  }
}

package flows.safe.insidekey;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.nio.ByteBuffer;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import javax.crypto.Cipher;
import javax.crypto.KeyGenerator;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;

/** Encryption under a key that was made inside releases its output. */
public final class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(new Encryptor().encrypt().length);
  }
}

@Trusted
final class Encryptor {
  @Secret private final byte[] card = Outside.bytes();

  byte[] encrypt() throws GeneralSecurityException {
    SecretKey key = KeyGenerator.getInstance("AES").generateKey();
    byte[] nonce = new byte[12];
    new SecureRandom().nextBytes(nonce);
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(Cipher.ENCRYPT_MODE, key, new GCMParameterSpec(128, nonce));
    byte[] encrypted = cipher.doFinal(card);
    return ByteBuffer.allocate(12 + encrypted.length).put(nonce).put(encrypted).array();
  }
}

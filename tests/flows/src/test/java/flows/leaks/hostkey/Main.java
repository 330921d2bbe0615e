package flows.leaks.hostkey;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.security.GeneralSecurityException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Encryption under the host's key does not release a secret. */
public final class Main {
  public static void main(String[] args) throws Exception {
    byte[] key = new byte[16];
    byte[] nonce = new byte[12];
    byte[] encrypted = new Exporter().export(key, nonce);
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(
        Cipher.DECRYPT_MODE, new SecretKeySpec(key, "AES"), new GCMParameterSpec(128, nonce));
    System.out.println(new String(cipher.doFinal(encrypted), UTF_8));
  }
}

@Trusted
final class Exporter {
  @Secret private final byte[] card = Outside.bytes();

  byte[] export(byte[] key, byte[] nonce) throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(
        Cipher.ENCRYPT_MODE, new SecretKeySpec(key, "AES"), new GCMParameterSpec(128, nonce));
    return cipher.doFinal(card);
  }
}

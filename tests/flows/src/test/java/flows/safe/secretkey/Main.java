package flows.safe.secretkey;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** The host's data is encrypted under a secret key and written to the host's stream. */
public final class Main {
  public static void main(String[] args) throws Exception {
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    new Encryptor().encrypt("hello".getBytes(UTF_8), out);
    System.out.println(out.size());
  }
}

@Trusted
final class Encryptor {
  @Secret private final SecretKey key = new SecretKeySpec(Outside.bytes(), "AES");

  void encrypt(byte[] data, OutputStream out) throws GeneralSecurityException, IOException {
    byte[] nonce = new byte[12];
    new SecureRandom().nextBytes(nonce);
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(Cipher.ENCRYPT_MODE, key, new GCMParameterSpec(128, nonce));
    out.write(nonce);
    out.write(cipher.doFinal(data));
  }
}

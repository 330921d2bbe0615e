package libraries.keystores;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.Trusted;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.security.GeneralSecurityException;
import java.security.InvalidKeyException;
import java.security.KeyPairGenerator;
import java.security.KeyStore;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.security.UnrecoverableKeyException;
import java.security.cert.CertificateFactory;
import java.security.cert.X509Certificate;
import java.util.ArrayList;
import java.util.List;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/**
 * Key stores hold keys and certificates, and wrong passwords, tags and keys fail as they should.
 */
public final class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(Inside.store("PKCS12"));
    System.out.println(Inside.store("JCEKS"));
    System.out.println(Inside.failures());
  }
}

@Trusted
final class Inside {
  private static final String CERTIFICATE =
"""
-----BEGIN CERTIFICATE-----
MIIBRzCB7qADAgECAgkA1jLkbvs6v9owCgYIKoZIzj0EAwIwFzEVMBMGA1UEAxMM
dGVzdC5pbnZhbGlkMCAXDTI2MTIyNTE1NTA1N1oYDzIxMjYxMjAxMTU1MDU3WjAX
MRUwEwYDVQQDEwx0ZXN0LmludmFsaWQwWTATBgcqhkjOPQIBBggqhkjOPQMBBwNC
AAQGzVsfVsdKY+by8/cONgmKB0cleBOxdzu15wJaNCl0JJNjtJbe9Y686YIfolDQ
D2CzOewSVa/QK0rIIQQuXaTnoyEwHzAdBgNVHQ4EFgQUgIDFm79RE1hzHJnykh+p
XhLFbPYwCgYIKoZIzj0EAwIDSAAwRQIhAN8REE1EZtMWJ77m6WMVrm3LlqNkeL+S
kcaa2m7Pa4KQAiBvRKUTVtGd8H4wQsCYinrxybs9BkxHGNs2pv9ElTldTg==
-----END CERTIFICATE-----
""";

  static String store(String type) throws GeneralSecurityException, IOException {
    char[] password = "password".toCharArray();
    X509Certificate certificate =
        (X509Certificate)
            CertificateFactory.getInstance("X.509")
                .generateCertificate(new ByteArrayInputStream(CERTIFICATE.getBytes(UTF_8)));
    certificate.verify(certificate.getPublicKey());
    KeyStore store = KeyStore.getInstance(type);
    store.load(null, null);
    store.setKeyEntry("aes", new SecretKeySpec(new byte[16], "AES"), password, null);
    store.setKeyEntry(
        "ec",
        KeyPairGenerator.getInstance("EC").generateKeyPair().getPrivate(),
        password,
        new X509Certificate[] {certificate});
    ByteArrayOutputStream saved = new ByteArrayOutputStream();
    store.store(saved, password);
    KeyStore again = KeyStore.getInstance(type);
    again.load(new ByteArrayInputStream(saved.toByteArray()), password);
    String text =
        again.getKey("aes", password).getAlgorithm()
            + again.getKey("ec", password).getAlgorithm()
            + again.getCertificate("ec").equals(certificate)
            + certificate.getSubjectX500Principal();
    try {
      return text + again.getKey("ec", new char[] {'x'});
    } catch (UnrecoverableKeyException e) {
      return text + " " + e.getClass();
    }
  }

  static List<String> failures() throws GeneralSecurityException {
    List<String> seen = new ArrayList<>();
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    GCMParameterSpec nonce = new GCMParameterSpec(128, new byte[12]);
    try {
      Cipher.getInstance("AES/GCM/NoPadding")
          .init(Cipher.DECRYPT_MODE, new SecretKeySpec(new byte[5], "AES"), nonce);
    } catch (InvalidKeyException e) {
      seen.add(e.toString());
    }
    try {
      cipher.init(Cipher.DECRYPT_MODE, new SecretKeySpec(new byte[16], "AES"), nonce);
      seen.add("" + cipher.doFinal(new byte[20]).length);
    } catch (AEADBadTagException e) {
      seen.add(e.toString());
    }
    try {
      seen.add(MessageDigest.getInstance("SHA-3000").getAlgorithm());
    } catch (NoSuchAlgorithmException e) {
      seen.add(e.toString());
    }
    return seen;
  }
}

package dev.cleave.keys;

import dev.cleave.Enclave;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.cleave.Trusted;
import java.io.File;
import java.io.FileInputStream;
import java.io.FileNotFoundException;
import java.io.IOException;
import java.io.InputStream;
import java.security.GeneralSecurityException;
import java.security.KeyException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.Signature;
import java.security.spec.InvalidKeySpecException;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.Base64;

/**
 * A private key, read inside from its file or from a secret of the enclave. Nothing here returns it, and no message quotes the
 * file.
 */
@Trusted(singleton = true)
final class SecretKeyFile {
  private static final String BEGIN = "-----BEGIN PRIVATE KEY-----";
  private static final String END = "-----END PRIVATE KEY-----";

  /** In place of a path, it comes before {@code NAME@VERSION}. */
  static final String SECRET = "secret:";

  private final PrivateKey key;

  /** {@code kind} is the algorithm of its public key. */
  SecretKeyFile(String path, String kind) throws IOException, GeneralSecurityException {
    String text = new String(path.startsWith(SECRET) ? secret(path) : file(path), US_ASCII);
    int begin = text.indexOf(BEGIN);
    int end = text.indexOf(END, begin);
    if (begin < 0 || end < 0) {
      throw new KeyException(
          path
              + " holds no unencrypted PKCS #8 key in PEM. Convert it with openssl pkcs8 -topk8"
              + " -nocrypt.");
    }
    KeyFactory factory =
        switch (kind) {
          case "RSA" -> KeyFactory.getInstance("RSA");
          case "EC" -> KeyFactory.getInstance("EC");
          default ->
              throw new KeyException(
                  "Only RSA and EC keys can be kept inside, and the certificate is for "
                      + kind
                      + ".");
        };
    try {
      key =
          factory.generatePrivate(
              new PKCS8EncodedKeySpec(
                  Base64.getMimeDecoder().decode(text.substring(begin + BEGIN.length(), end))));
    } catch (InvalidKeySpecException | IllegalArgumentException e) {
      // Its message could quote part of the key.
      throw new KeyException(
          path + " is damaged, or is not the " + kind + " key that its certificate needs.");
    }
  }

  private static byte[] secret(String reference) {
    int at = reference.indexOf('@');
    return Enclave.secret(reference.substring(SECRET.length(), at), Integer.parseInt(reference.substring(at + 1)));
  }

  private static byte[] file(String path) throws IOException {
    try (InputStream in = new FileInputStream(path)) {
      return in.readAllBytes();
    } catch (FileNotFoundException e) {
      throw new FileNotFoundException(
          e.getMessage()
              + (new File(path).exists()
                  ? ". The enclave reads it, so list it or its folder as read under [grants] in"
                      + " cleave.toml."
                  : ""));
    }
  }

  byte[] sign(Scheme scheme, byte[] message) throws GeneralSecurityException {
    Signature signature = scheme.signature();
    signature.initSign(key);
    signature.update(message);
    return signature.sign();
  }
}

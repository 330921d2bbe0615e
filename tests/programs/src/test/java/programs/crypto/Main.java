package programs.crypto;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.Trusted;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.PublicKey;
import java.security.Signature;
import java.util.HexFormat;
import java.util.List;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.Mac;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;

/** Keys cross and work with the JDK's cryptography on the other side. */
public final class Main {
  public static void main(String[] args) throws GeneralSecurityException {
    byte[] message = "pay Ann 100".getBytes(UTF_8);
    Vault vault = new Vault(new SecretKeySpec("0123456789abcdef".getBytes(UTF_8), "AES"));
    byte[] nonce = "unique nonce".getBytes(UTF_8);
    byte[] sealed = vault.crypt(Cipher.ENCRYPT_MODE, nonce, message);
    System.out.println(HexFormat.of().formatHex(sealed));
    System.out.println(new String(vault.crypt(Cipher.DECRYPT_MODE, nonce, sealed), UTF_8));
    sealed[0] ^= 1;
    try {
      System.out.println(vault.crypt(Cipher.DECRYPT_MODE, nonce, sealed).length);
    } catch (AEADBadTagException e) {
      System.out.println("refused: " + e.getClass().getName());
    }
    SecretKey derived = vault.derive("session");
    System.out.println(
        derived.getAlgorithm() + " " + HexFormat.of().formatHex(derived.getEncoded()));

    check(new Signer("EC", 256, "SHA256withECDSA"), message);
    check(new Signer("RSA", 2048, "SHA256withRSA"), message);
  }

  private static void check(Signer signer, byte[] message) throws GeneralSecurityException {
    PublicKey key = signer.publicKey();
    System.out.println(key.getAlgorithm() + " " + key.getFormat() + " " + signer.owns(key));
    byte[] signature = signer.sign(message);
    for (byte[] claimed : List.of(message, new byte[1])) {
      Signature verifier = Signature.getInstance(signer.algorithm());
      verifier.initVerify(key);
      verifier.update(claimed);
      System.out.println("verified " + verifier.verify(signature));
    }
  }
}

@Trusted
final class Vault {
  private final SecretKeySpec key;

  Vault(SecretKeySpec key) {
    this.key = key;
  }

  byte[] crypt(int mode, byte[] nonce, byte[] input) throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(mode, key, new GCMParameterSpec(128, nonce));
    return cipher.doFinal(input);
  }

  SecretKey derive(String label) throws GeneralSecurityException {
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(key.getEncoded(), "HmacSHA256"));
    return new SecretKeySpec(mac.doFinal(label.getBytes(UTF_8)), "AES");
  }
}

@Trusted
final class Signer {
  private final KeyPair pair;
  private final String algorithm;

  @SuppressWarnings("InsecureCryptoUsage") // The caller names the key type.
  Signer(String keyType, int bits, String algorithm) throws GeneralSecurityException {
    KeyPairGenerator generator = KeyPairGenerator.getInstance(keyType);
    generator.initialize(bits);
    this.pair = generator.generateKeyPair();
    this.algorithm = algorithm;
  }

  String algorithm() {
    return algorithm;
  }

  PublicKey publicKey() {
    return pair.getPublic();
  }

  boolean owns(PublicKey key) {
    return pair.getPublic().equals(key);
  }

  byte[] sign(byte[] message) throws GeneralSecurityException {
    Signature signature = Signature.getInstance(algorithm);
    signature.initSign(pair.getPrivate());
    signature.update(message);
    return signature.sign();
  }
}

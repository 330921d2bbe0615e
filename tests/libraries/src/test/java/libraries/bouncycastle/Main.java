package libraries.bouncycastle;

import dev.cleave.Trusted;
import java.security.GeneralSecurityException;
import java.security.KeyPair;
import java.security.KeyPairGenerator;
import java.security.MessageDigest;
import java.security.Security;
import java.security.Signature;
import java.security.spec.ECGenParameterSpec;
import java.util.HexFormat;
import javax.crypto.Cipher;
import javax.crypto.spec.IvParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.bouncycastle.jce.provider.BouncyCastleProvider;

/** Bouncy Castle, from its signed jar, serves as a provider. */
public final class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(Inside.run());
  }
}

@Trusted
final class Inside {
  static String run() throws GeneralSecurityException {
    Security.addProvider(new BouncyCastleProvider());
    byte[] digest = MessageDigest.getInstance("BLAKE2B-256", "BC").digest(new byte[5]);
    Cipher cipher = Cipher.getInstance("Camellia/CBC/PKCS7Padding", "BC");
    cipher.init(
        Cipher.ENCRYPT_MODE,
        new SecretKeySpec(digest, "Camellia"),
        new IvParameterSpec(new byte[16]));
    KeyPairGenerator generator = KeyPairGenerator.getInstance("EC", "BC");
    generator.initialize(new ECGenParameterSpec("secp256k1"));
    KeyPair keys = generator.generateKeyPair();
    Signature signature = Signature.getInstance("SHA256withECDSA", "BC");
    signature.initSign(keys.getPrivate());
    signature.update(digest);
    byte[] signed = signature.sign();
    signature.initVerify(keys.getPublic());
    signature.update(digest);
    return HexFormat.of().formatHex(cipher.doFinal(digest)) + " " + signature.verify(signed);
  }
}

package dev.cleave.attest;

import dev.cleave.attest.collateral.CollateralReader;
import dev.cleave.attest.input.Bytes;
import dev.cleave.attest.input.Der;
import dev.cleave.attest.input.InputFiles;
import dev.cleave.attest.input.Pem;
import dev.cleave.attest.input.Refusal;
import dev.cleave.attest.input.Text;
import dev.cleave.attest.trust.Keys;
import java.io.IOException;
import java.math.BigInteger;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.Key;
import java.security.KeyFactory;
import java.security.KeyPair;
import java.security.PublicKey;
import java.security.interfaces.ECPublicKey;
import java.security.spec.ECPrivateKeySpec;
import java.util.Base64;
import java.util.List;
import org.bouncycastle.asn1.pkcs.PrivateKeyInfo;
import org.bouncycastle.asn1.sec.ECPrivateKey;
import org.bouncycastle.asn1.sec.SECObjectIdentifiers;
import org.bouncycastle.asn1.x9.X9ECParameters;
import org.bouncycastle.crypto.ec.CustomNamedCurves;
import org.bouncycastle.math.ec.FixedPointCombMultiplier;

/** Reads and writes keys. Errors name the file, the cause and the fix, and never quote a key. */
public final class KeyFiles {
  private static final String GENERATE =
      "Make one with: openssl genpkey -algorithm EC -pkeyopt ec_paramgen_curve:P-256.";

  private KeyFiles() {}

  /** Reads one EC or RSA public key, in PEM or DER. */
  public static PublicKey readPublic(Path file) throws IOException {
    return InputFiles.read(file, KeyFiles::publicKey);
  }

  /**
   * Reads an unencrypted P-256 private key in PEM, PKCS #8 or SEC 1, and derives its public key.
   */
  public static KeyPair readPair(Path file) throws IOException {
    return InputFiles.read(file, KeyFiles::pair);
  }

  /** The SHA-256 of the key's SubjectPublicKeyInfo, as 64 lower-case hex digits. */
  public static String fingerprint(PublicKey key) {
    return Keys.fingerprint(key);
  }

  /** A public key as a SubjectPublicKeyInfo, or a private key as unencrypted PKCS #8. */
  public static String toPem(Key key) {
    String label =
        switch (String.valueOf(key.getFormat())) {
          case "X.509" -> "PUBLIC KEY";
          case "PKCS#8" -> "PRIVATE KEY";
          default ->
              throw new IllegalArgumentException(
                  "this " + key.getAlgorithm() + " key has no PEM form. Give an EC or RSA key.");
        };
    String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(key.getEncoded());
    return "-----BEGIN " + label + "-----\n" + body + "\n-----END " + label + "-----\n";
  }

  private static PublicKey publicKey(Bytes content) throws Refusal {
    String text = Text.decode(content);
    List<PublicKey> keys =
        Pem.occursIn(text)
            ? CollateralReader.readPem(text).keys()
            : Der.publicKey(content).stream().toList();
    if (keys.size() != 1) {
      throw new Refusal(
          "this must hold one EC or RSA public key, and holds " + keys.size(),
          "Write it with: openssl pkey -in PRIVATE -pubout.");
    }
    return keys.get(0);
  }

  private static KeyPair pair(Bytes content) throws Refusal {
    List<Pem> blocks =
        Pem.blocks(Text.decode(content)).stream()
            .filter(block -> block.label().endsWith("PRIVATE KEY"))
            .toList();
    if (blocks.isEmpty() && Text.decode(content).contains("PUBLIC KEY-----")) {
      throw new Refusal("this is a key's public half", "Name the .key file that goes with it.");
    }
    if (blocks.size() != 1) {
      throw new Refusal(
          "this must hold one private key in PEM, and holds " + blocks.size(), GENERATE);
    }
    Pem block = blocks.get(0);
    if (block.encrypted() || block.label().startsWith("ENCRYPTED")) {
      throw new Refusal("the key is encrypted", "Decrypt it with: openssl pkey -in FILE -out NEW.");
    }
    try {
      return derive(scalar(block));
    } catch (IOException | GeneralSecurityException | RuntimeException e) {
      // The cause is dropped, because a parser's message may quote the key.
      throw new Refusal("the private key is damaged", "Copy it again. " + GENERATE);
    }
  }

  private static BigInteger scalar(Pem block) throws IOException, Refusal {
    if (block.label().equals("PRIVATE KEY")) {
      PrivateKeyInfo info = PrivateKeyInfo.getInstance(block.der().toArray());
      if (SECObjectIdentifiers.secp256r1.equals(info.getPrivateKeyAlgorithm().getParameters())) {
        return ECPrivateKey.getInstance(info.parsePrivateKey()).getKey();
      }
    } else if (block.label().equals("EC PRIVATE KEY")) {
      ECPrivateKey key = ECPrivateKey.getInstance(block.der().toArray());
      if (SECObjectIdentifiers.secp256r1.equals(key.getParametersObject())) {
        return key.getKey();
      }
    }
    throw new Refusal("this is not a PKCS #8 or SEC 1 key on the named curve P-256", GENERATE);
  }

  private static KeyPair derive(BigInteger scalar) throws GeneralSecurityException {
    X9ECParameters curve = CustomNamedCurves.getByOID(SECObjectIdentifiers.secp256r1);
    if (scalar.signum() <= 0 || scalar.compareTo(curve.getN()) >= 0) {
      throw new GeneralSecurityException("the scalar is out of range");
    }
    byte[] point = new FixedPointCombMultiplier().multiply(curve.getG(), scalar).getEncoded(false);
    ECPublicKey derived = (ECPublicKey) Keys.p256(Bytes.of(point).from(1)).orElseThrow();
    return new KeyPair(
        derived,
        KeyFactory.getInstance("EC")
            .generatePrivate(new ECPrivateKeySpec(scalar, derived.getParams())));
  }
}

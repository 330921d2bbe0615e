package dev.cleave.host;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.cleave.internal.platform.Crypto;
import dev.cleave.internal.platform.Identity;
import java.io.FileInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.PrivateKey;
import java.security.PublicKey;
import java.security.Signature;
import java.security.spec.X509EncodedKeySpec;
import java.util.Base64;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * An author's word that an image is one version of a product. It lies outside the image, so signing
 * changes no measurement. The last line signs the bytes of those before it, with ECDSA on P-256 and
 * SHA-256.
 *
 * <pre>
 * cleave-signature 1
 * measurement HEX
 * product NAME
 * version NUMBER
 * key BASE64
 * signature BASE64
 * </pre>
 */
public record ImageSignature(String measurement, String product, int version, PublicKey author) {
  public static final String FILE = "enclave.sig";

  private static final int MOST_BYTES = 4096;
  private static final Pattern FORMAT =
      Pattern.compile(
          "(cleave-signature 1\nmeasurement ([0-9a-f]{64})\nproduct (\\S+)\nversion (\\d{1,5})\n"
              + "key (\\S+)\n)signature (\\S+)\\s*");

  /** The fingerprint of the author's key. */
  public String signer() {
    return Crypto.fingerprint(author);
  }

  /** Returns the file's text. */
  public String sign(PrivateKey key) {
    Base64.Encoder base64 = Base64.getEncoder();
    String signed =
        String.join(
            "\n",
            "cleave-signature 1",
            "measurement " + measurement,
            "product " + product,
            "version " + version,
            "key " + base64.encodeToString(author.getEncoded()),
            "");
    return signed
        + "signature "
        + base64.encodeToString(Crypto.sign(key, signed.getBytes(UTF_8)))
        + "\n";
  }

  /** Returns only what the key in the file has signed. */
  public static ImageSignature read(Path file) throws IOException {
    String text;
    try (InputStream in = new FileInputStream(file.toFile())) {
      // On its way from an offline machine it may have gained spaces, line ends or UTF-16.
      text =
          new String(in.readNBytes(MOST_BYTES), ISO_8859_1).replaceAll("[^\\n -~]", "").replaceAll(" *\\n\\s*", "\n").strip();
    } catch (IOException e) {
      throw new IOException("The signature cannot be read: " + e.getMessage() + ".", e);
    }
    String refusal =
        file + " is damaged, or is no signature of this Cleave. Run cleave sign again.";
    try {
      Matcher fields = FORMAT.matcher(text);
      if (fields.matches()) {
        byte[] key = Base64.getDecoder().decode(fields.group(5));
        ImageSignature claimed =
            new ImageSignature(
                requireNonNull(fields.group(2)),
                requireNonNull(fields.group(3)),
                Integer.parseInt(fields.group(4)),
                KeyFactory.getInstance("EC").generatePublic(new X509EncodedKeySpec(key)));
        Signature check = Signature.getInstance("SHA256withECDSA");
        check.initVerify(claimed.author);
        check.update(requireNonNull(fields.group(1)).getBytes(UTF_8));
        if (check.verify(Base64.getDecoder().decode(fields.group(6)))
            && Identity.isName(claimed.product)
            && claimed.version <= Identity.MAX_VERSION) {
          return claimed;
        }
      }
    } catch (GeneralSecurityException | IllegalArgumentException e) {
      throw new IOException(refusal, e);
    }
    throw new IOException(refusal);
  }
}

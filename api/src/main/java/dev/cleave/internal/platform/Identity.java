package dev.cleave.internal.platform;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.EnclaveException;
import java.util.HexFormat;

/**
 * Who an enclave is. An image that is not signed has {@link #NONE} for its signer and product.
 *
 * @param signer the SHA-256 of the author's public key
 */
public record Identity(
    String backend, boolean debug, String measurement, String signer, String product, int version) {
  public static final String NONE = "-";
  public static final int MAX_VERSION = 0xffff;

  /** The purpose of evidence that trusted code asks for. */
  public static final String APPLICATION = "application";

  /** That of an attested channel's, which an entry that attests the host's data cannot imitate. */
  public static final String CHANNEL = "channel";

  public static final String NAME_RULE =
      "1 to 64 ASCII letters, digits, dots, hyphens and underscores, from a letter or digit";

  private static final int MAX_DATA_BYTES = 1024;
  private static final int MAX_NAME = 64;

  public boolean isSigned() {
    return !signer.equals(NONE);
  }

  /** Whether text can name a product or a secret, and so a file. */
  public static boolean isName(String text) {
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean plain = (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9');
      if (!plain && (i == 0 || ".-_".indexOf(c) < 0)) {
        return false;
      }
    }
    return !text.isEmpty() && text.length() <= MAX_NAME;
  }

  /** What a platform signs. */
  byte[] claims(String purpose, byte[] data) {
    if (data.length > MAX_DATA_BYTES) {
      throw new EnclaveException(
          "Evidence holds at most "
              + MAX_DATA_BYTES
              + " bytes of data, not "
              + data.length
              + ". Attest their hash.");
    }
    if (!purpose.equals(APPLICATION) && !purpose.equals(CHANNEL)) {
      throw new EnclaveException("Evidence has no such purpose.");
    }
    return String.join(
            "\n",
            "cleave-claims 1",
            "backend " + backend,
            "debug " + debug,
            "measurement " + measurement,
            "signer " + signer,
            "product " + product,
            "version " + version,
            "purpose " + purpose,
            "data " + (data.length == 0 ? NONE : HexFormat.of().formatHex(data)),
            "")
        .getBytes(UTF_8);
  }
}

package com.example.tokenizer;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.cleave.Enclave;
import dev.cleave.Secret;
import dev.cleave.Trusted;
import java.security.GeneralSecurityException;
import java.security.KeyFactory;
import java.security.spec.MGF1ParameterSpec;
import java.security.spec.PKCS8EncodedKeySpec;
import java.util.HexFormat;
import javax.crypto.BadPaddingException;
import javax.crypto.Cipher;
import javax.crypto.IllegalBlockSizeException;
import javax.crypto.spec.OAEPParameterSpec;
import javax.crypto.spec.PSource;
import javax.crypto.spec.SecretKeySpec;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/**
 * A token is a key's version and the card number under AES Key Wrap with Padding (RFC 5649). That
 * is deterministic, so every replica gives a card the same token. Only its last digits can be had
 * back.
 */
@Trusted
@Component
public class Tokenizer {
  /** 32 random bytes. */
  private static final String TOKEN_KEY = "token-key";

  /** An RSA key in PKCS #8 DER, to whose public half clients encrypt. */
  private static final String CARD_KEY = "card-key";

  private static final int DIGITS_SHOWN = 4;
  private static final int MOST_VERSION_DIGITS = 9;
  private static final OAEPParameterSpec OAEP =
      new OAEPParameterSpec(
          "SHA-256", "MGF1", MGF1ParameterSpec.SHA256, PSource.PSpecified.DEFAULT);

  private final AuditLog audit;

  @Value("${tokenizer.prefix:tok_}")
  private String prefix = "";

  public Tokenizer(AuditLog audit) {
    this.audit = audit;
  }

  public String tokenize(@Secret String card) throws GeneralSecurityException {
    if (card.length() < 12 || card.length() > 19 || !isDigits(card)) {
      throw new IllegalArgumentException("a card number has 12 to 19 digits");
    }
    int version = Enclave.secretVersion(TOKEN_KEY);
    byte[] wrapped = cipher(Cipher.ENCRYPT_MODE, version).doFinal(card.getBytes(US_ASCII));
    audit.record("tokenized");
    return prefix + version + "-" + HexFormat.of().formatHex(wrapped);
  }

  /** The host never sees this card's number. It is under RSA-OAEP with SHA-256. */
  public String tokenizeEncrypted(int keyVersion, byte[] encrypted)
      throws GeneralSecurityException {
    if (!Enclave.hasSecret(CARD_KEY, keyVersion)) {
      throw new IllegalArgumentException("there is no such card key");
    }
    Cipher cipher = Cipher.getInstance("RSA/ECB/OAEPPadding");
    PKCS8EncodedKeySpec key = new PKCS8EncodedKeySpec(Enclave.secret(CARD_KEY, keyVersion));
    cipher.init(Cipher.DECRYPT_MODE, KeyFactory.getInstance("RSA").generatePrivate(key), OAEP);
    String card;
    try {
      card = new String(cipher.doFinal(encrypted), US_ASCII);
    } catch (BadPaddingException | IllegalBlockSizeException forged) {
      // It gets the same answer as any other text that is no card number.
      card = "";
    }
    return tokenize(card);
  }

  public String lastDigits(String token) throws GeneralSecurityException {
    String rest = token.startsWith(prefix) ? token.substring(prefix.length()) : "";
    int dash = rest.indexOf('-');
    try {
      if (dash > 0 && dash <= MOST_VERSION_DIGITS && isDigits(rest.substring(0, dash))) {
        int version = Integer.parseInt(rest.substring(0, dash));
        if (Enclave.hasSecret(TOKEN_KEY, version)) {
          byte[] card =
              cipher(Cipher.DECRYPT_MODE, version)
                  .doFinal(HexFormat.of().parseHex(rest.substring(dash + 1)));
          audit.record("shown");
          return Enclave.declassify(
              new String(card, card.length - DIGITS_SHOWN, DIGITS_SHOWN, US_ASCII));
        }
      }
    } catch (BadPaddingException | IllegalBlockSizeException | IllegalArgumentException forged) {
      // It gets the same answer as one without a version.
    }
    throw new IllegalArgumentException("this is no token");
  }

  private static boolean isDigits(String text) {
    return text.chars().allMatch(c -> c >= '0' && c <= '9');
  }

  private static Cipher cipher(int mode, int version) throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance("AES/KWP/NoPadding");
    cipher.init(mode, new SecretKeySpec(Enclave.secret(TOKEN_KEY, version), "AES"));
    return cipher;
  }
}

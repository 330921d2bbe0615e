package com.example.tokenizer;

import static java.nio.charset.StandardCharsets.US_ASCII;

import dev.cleave.Trusted;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.Base64;
import javax.crypto.AEADBadTagException;
import javax.crypto.Cipher;
import javax.crypto.SecretKey;
import javax.crypto.spec.GCMParameterSpec;
import javax.crypto.spec.SecretKeySpec;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;

/** A token is a card number under AES-GCM. Only its last digits can be had back. */
@Trusted
@Component
public class Tokenizer {
  private static final int NONCE_BYTES = 12;
  private static final int TAG_BITS = 128;
  private static final int DIGITS_SHOWN = 4;

  private final SecureRandom random = new SecureRandom();
  private final SecretKey key;
  private final AuditLog audit;

  @Value("${tokenizer.prefix:tok_}")
  private String prefix = "";

  /** Without a file, the key is random and tokens last as long as the process. */
  public Tokenizer(@Value("${tokenizer.key-file:}") String keyFile, AuditLog audit)
      throws IOException {
    byte[] bytes = new byte[32];
    random.nextBytes(bytes);
    key =
        new SecretKeySpec(keyFile.isEmpty() ? bytes : Files.readAllBytes(Path.of(keyFile)), "AES");
    this.audit = audit;
  }

  public String tokenize(String card) throws GeneralSecurityException {
    if (card.length() < 12
        || card.length() > 19
        || !card.chars().allMatch(c -> c >= '0' && c <= '9')) {
      throw new IllegalArgumentException("a card number has 12 to 19 digits");
    }
    byte[] nonce = new byte[NONCE_BYTES];
    random.nextBytes(nonce);
    byte[] sealed = cipher(Cipher.ENCRYPT_MODE, nonce).doFinal(card.getBytes(US_ASCII));
    audit.record("tokenized");
    byte[] token = ByteBuffer.allocate(nonce.length + sealed.length).put(nonce).put(sealed).array();
    return prefix + Base64.getUrlEncoder().withoutPadding().encodeToString(token);
  }

  public String lastDigits(String token) throws GeneralSecurityException {
    byte[] bytes =
        token.startsWith(prefix)
            ? Base64.getUrlDecoder().decode(token.substring(prefix.length()))
            : new byte[0];
    try {
      if (bytes.length > NONCE_BYTES + TAG_BITS / 8) {
        byte[] card =
            cipher(Cipher.DECRYPT_MODE, bytes)
                .doFinal(bytes, NONCE_BYTES, bytes.length - NONCE_BYTES);
        audit.record("shown");
        return new String(card, card.length - DIGITS_SHOWN, DIGITS_SHOWN, US_ASCII);
      }
    } catch (AEADBadTagException forged) {
      // It gets the same answer as one that is too short.
    }
    throw new IllegalArgumentException("this is no token");
  }

  private Cipher cipher(int mode, byte[] nonce) throws GeneralSecurityException {
    Cipher cipher = Cipher.getInstance("AES/GCM/NoPadding");
    cipher.init(mode, key, new GCMParameterSpec(TAG_BITS, nonce, 0, NONCE_BYTES));
    return cipher;
  }
}

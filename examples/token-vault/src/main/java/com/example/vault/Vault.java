package com.example.vault;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** The one class that touches the key. */
@Trusted
public final class Vault {
  @Secret private final String key;

  public Vault() {
    byte[] random = new byte[16];
    new SecureRandom().nextBytes(random);
    key = "vault-key-" + HexFormat.of().formatHex(random);
  }

  public Token issue(String user) throws GeneralSecurityException {
    return new Token(user, tag(user));
  }

  public boolean accepts(Token token) throws GeneralSecurityException {
    return MessageDigest.isEqual(tag(token.user()).getBytes(UTF_8), token.tag().getBytes(UTF_8));
  }

  private String tag(String user) throws GeneralSecurityException {
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(key.getBytes(UTF_8), "HmacSHA256"));
    return HexFormat.of().formatHex(mac.doFinal(user.getBytes(UTF_8)));
  }
}

package flows.safe.twohashes;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;

/** The secret is hashed for use inside, and a public text for the host. */
public final class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(new Store().etag("index.html"));
  }
}

@Trusted
final class Store {
  @Secret private final byte[] password = Outside.bytes();
  byte[] verifier = {};

  String etag(String page) throws GeneralSecurityException {
    verifier = sha256(password);
    return HexFormat.of().formatHex(sha256(page.getBytes(UTF_8)));
  }

  private static byte[] sha256(byte[] data) throws GeneralSecurityException {
    return MessageDigest.getInstance("SHA-256").digest(data);
  }
}

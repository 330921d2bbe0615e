package flows.leaks.hash;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.util.HexFormat;

/** A plain hash does not release a secret. */
public final class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(new Fingerprints().ofCard());
  }
}

@Trusted
final class Fingerprints {
  @Secret private final byte[] card = Outside.bytes();

  String ofCard() throws GeneralSecurityException {
    MessageDigest digest = MessageDigest.getInstance("SHA-256");
    digest.update(card);
    return HexFormat.of().formatHex(digest.digest());
  }
}

package flows.leaks.signedpayload;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A MAC is released, but the payload beside it is not. */
public final class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(new Tickets().issue());
  }
}

@Trusted
final class Tickets {
  @Secret private final byte[] key = Outside.bytes();
  @Secret private final String passport = Outside.text();

  String issue() throws GeneralSecurityException {
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(key, "HmacSHA256"));
    return passport + "." + HexFormat.of().formatHex(mac.doFinal(passport.getBytes(UTF_8)));
  }
}

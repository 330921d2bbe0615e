package flows.safe.mac;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.security.GeneralSecurityException;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A MAC under a secret key is released beside its public payload. */
public final class Main {
  public static void main(String[] args) throws Exception {
    Tickets tickets = new Tickets();
    String ticket = tickets.issue("ada");
    System.out.println(ticket.startsWith("ada.") + " " + ticket.equals(tickets.issue("ada")));
  }
}

@Trusted
final class Tickets {
  @Secret private final byte[] key = Outside.bytes();

  String issue(String user) throws GeneralSecurityException {
    Mac mac = Mac.getInstance("HmacSHA256");
    mac.init(new SecretKeySpec(key, "HmacSHA256"));
    return user + "." + HexFormat.of().formatHex(mac.doFinal(user.getBytes(UTF_8)));
  }
}

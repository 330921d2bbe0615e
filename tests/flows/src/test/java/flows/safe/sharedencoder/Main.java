package flows.safe.sharedencoder;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.Base64;

/** One encoder serves the secret and a public value. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Client().encodedUser("ada"));
  }
}

@Trusted
final class Client {
  private static final Base64.Encoder ENCODER = Base64.getEncoder();
  @Secret private final byte[] password = Outside.bytes();
  String authorization = "";

  String encodedUser(String user) {
    authorization = ENCODER.encodeToString(password);
    return ENCODER.encodeToString(user.getBytes(UTF_8));
  }
}

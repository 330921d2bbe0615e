package flows.leaks.encoding;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.Base64;

/** Base64 does not release a secret. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Client().authorization());
  }
}

@Trusted
final class Client {
  @Secret private final String password = Outside.text();

  String authorization() {
    return "Basic " + Base64.getEncoder().encodeToString(("ada:" + password).getBytes(UTF_8));
  }
}

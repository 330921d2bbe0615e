package flows.safe.redactedtext;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.cleave.Enclave;
import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.security.MessageDigest;

/** A trusted object's own text leaves the secret out. */
public final class Main {
  public static void main(String[] args) {
    Credentials credentials = new Credentials("ada");
    System.out.println(credentials + " " + credentials.accepts("guess"));
  }
}

@Trusted
final class Credentials {
  @Secret private final byte[] password = Outside.bytes();
  private final String user;

  Credentials(String user) {
    this.user = user;
  }

  boolean accepts(String guess) {
    return Enclave.declassify(MessageDigest.isEqual(password, guess.getBytes(UTF_8)));
  }

  @Override
  public String toString() {
    return "Credentials[" + user + ", ***]";
  }
}

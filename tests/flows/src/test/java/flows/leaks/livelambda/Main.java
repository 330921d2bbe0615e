package flows.leaks.livelambda;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.function.Supplier;

/** A returned lambda gives the secret when the host calls it. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Tokens().lazily().get());
  }
}

@Trusted
final class Tokens {
  @Secret private final String token = Outside.text();

  Supplier<String> lazily() {
    String header = "Bearer " + token;
    return () -> header;
  }
}

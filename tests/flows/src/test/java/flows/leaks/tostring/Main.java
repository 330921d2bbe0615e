package flows.leaks.tostring;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** The host prints a trusted object, whose own text has the secret. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Credentials());
  }
}

@Trusted
final class Credentials {
  @Secret private final String password = Outside.text();

  @Override
  public String toString() {
    return "Credentials[password=" + password + "]";
  }
}

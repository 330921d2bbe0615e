package flows.leaks.parameter;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** A secret parameter of an entry comes back in its result. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Login().welcome("ada", Outside.text()));
  }
}

@Trusted
final class Login {
  String welcome(String user, @Secret String password) {
    return "Welcome, " + user + " (" + password + ")";
  }
}

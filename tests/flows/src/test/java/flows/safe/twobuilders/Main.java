package flows.safe.twobuilders;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** One builder has the secret, and the other is returned. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Query().prepare("ada"));
  }
}

@Trusted
final class Query {
  @Secret private final String password = Outside.text();
  String statement = "";

  String prepare(String user) {
    StringBuilder real = new StringBuilder("login ");
    StringBuilder shown = new StringBuilder("login ");
    real.append(user).append(' ').append(password);
    shown.append(user).append(" ***");
    statement = real.toString();
    return shown.toString();
  }
}

package flows.undecided.hostflag;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** The host's flag would add the secret to a status line, and it is off. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Connection().status(false));
  }
}

@Trusted
final class Connection {
  @Secret private final String password = Outside.text();

  String status(boolean verbose) {
    StringBuilder status = new StringBuilder("connected");
    if (verbose) {
      status.append(" with ").append(password);
    }
    return status.toString();
  }
}

package flows.safe.configured;

import dev.cleave.Trusted;
import flows.Outside;

/** The configuration marks one parameter, and the other comes back. */
public final class Main {
  public static void main(String[] args) {
    Session session = new Session();
    session.open("ada", Outside.text());
    System.out.println(session.status());
  }
}

@Trusted
final class Session {
  private String status = "closed";
  String token = "";

  void open(String user, String token) {
    this.token = token;
    status = "open for " + user;
  }

  String status() {
    return status;
  }
}

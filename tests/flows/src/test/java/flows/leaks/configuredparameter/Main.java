package flows.leaks.configuredparameter;

import dev.cleave.Trusted;
import flows.Outside;

/** The configuration marks a parameter, which is kept and returned later. */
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

  void open(String user, String token) {
    status = user + "/" + token;
  }

  String status() {
    return status;
  }
}

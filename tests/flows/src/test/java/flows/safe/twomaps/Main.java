package flows.safe.twomaps;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.HashMap;
import java.util.Map;

/** One map has the secret, and the other is read. */
public final class Main {
  public static void main(String[] args) {
    Users users = new Users();
    users.register("ada", "ada@example.org");
    System.out.println(users.email("ada"));
  }
}

@Trusted
final class Users {
  @Secret private final String password = Outside.text();
  final Map<String, String> passwords = new HashMap<>();
  private final Map<String, String> emails = new HashMap<>();

  void register(String name, String email) {
    passwords.put(name, password);
    emails.put(name, email);
  }

  String email(String name) {
    return emails.get(name);
  }
}

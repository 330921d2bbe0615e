package flows.undecided.reflectedfield;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** The host names the field that reflection reads, and it is the public one. */
public final class Main {
  public static void main(String[] args) throws Exception {
    System.out.println(new Inspector().read("user"));
  }
}

final class Account {
  final String user;
  @Secret final String password;

  Account(String user, String password) {
    this.user = user;
    this.password = password;
  }
}

@Trusted
final class Inspector {
  private final Account account = new Account("ada", Outside.text());

  String read(String name) throws ReflectiveOperationException {
    return (String) Account.class.getDeclaredField(name).get(account);
  }
}

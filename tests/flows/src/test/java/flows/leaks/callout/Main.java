package flows.leaks.callout;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import dev.cleave.Untrusted;
import flows.Outside;

/** The secret is an argument of a call to an untrusted class. */
public final class Main {
  public static void main(String[] args) {
    new Bank().transfer(new Audit(), 20);
  }
}

@Untrusted
final class Audit {
  void write(String line) {
    System.out.println(line);
  }
}

@Trusted
final class Bank {
  @Secret private final String account = Outside.text();

  void transfer(Audit audit, int amount) {
    audit.write(amount + " from " + account);
  }
}

package flows.safe.callout;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import dev.cleave.Untrusted;
import flows.Outside;

/** A call out says what was done, without the secret. */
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
  @Secret private int balance = Outside.number();

  void transfer(Audit audit, int amount) {
    balance = balance - amount;
    audit.write("transferred " + amount);
  }
}

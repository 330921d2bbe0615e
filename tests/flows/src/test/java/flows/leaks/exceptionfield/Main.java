package flows.leaks.exceptionfield;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** A field of an exception holds the secret. */
public final class Main {
  public static void main(String[] args) throws Exception {
    try {
      new Account().withdraw(1_000_000);
    } catch (OverdrawnException e) {
      System.out.println(e.balance);
    }
  }
}

final class OverdrawnException extends Exception {
  private static final long serialVersionUID = 1;
  final int balance;

  OverdrawnException(int balance) {
    super("not enough money");
    this.balance = balance;
  }
}

@Trusted
final class Account {
  @Secret private final int balance = Outside.number();

  void withdraw(int amount) throws OverdrawnException {
    if (amount > 10_000) {
      throw new OverdrawnException(balance);
    }
  }
}

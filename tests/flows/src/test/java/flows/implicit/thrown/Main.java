package flows.implicit.thrown;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** The secret decides whether an exception is thrown. */
public final class Main {
  public static void main(String[] args) {
    new Account().withdraw(5000);
    System.out.println("paid");
  }
}

@Trusted
final class Account {
  @Secret private final int balance = Outside.number();

  void withdraw(int amount) {
    if (amount > balance) {
      throw new IllegalStateException("not enough money");
    }
  }
}

package programs.overloads;

import dev.cleave.Trusted;

/** A call reaches the overload that the compiler chose, and each constructor runs once. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Account().describe());
    System.out.println(new Account("bob").describe());
    try {
      System.out.println(new Account("eve", -1).describe());
    } catch (IllegalArgumentException e) {
      System.out.println("refused: " + e.getMessage());
    }

    Account account = new Account("ann", 5);
    System.out.println(account.pick('a'));
    System.out.println(account.pick(2L));
    System.out.println(account.pick(Integer.valueOf(3)));
    System.out.println(account.pick("four"));
    System.out.println(account.pick((Object) "five"));
    System.out.println(account.pick(6, 7L));
    System.out.println(account.pick(8L, 9));
  }
}

@Trusted
final class Account {
  private final String owner;
  private final long balance;

  Account() {
    this("nobody");
    System.out.println("Account()");
  }

  Account(String owner) {
    this(owner, 100);
    System.out.println("Account(" + owner + ")");
  }

  Account(String owner, long balance) {
    System.out.println("Account(" + owner + ", " + balance + ")");
    if (balance < 0) {
      throw new IllegalArgumentException(owner + " cannot start at " + balance);
    }
    this.owner = owner;
    this.balance = balance;
  }

  String describe() {
    return owner + " has " + balance;
  }

  String pick(int value) {
    return "int " + value;
  }

  String pick(long value) {
    return "long " + value;
  }

  String pick(Integer value) {
    return "Integer " + value;
  }

  String pick(String value) {
    return "String " + value;
  }

  String pick(Object value) {
    return "Object " + value;
  }

  String pick(int first, long second) {
    return "int, long " + (first + second);
  }

  String pick(long first, int second) {
    return "long, int " + (first + second);
  }
}

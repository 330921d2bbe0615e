package flows.leaks.caughtmessage;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** An exception is caught inside, and its message is returned. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Validator().validate());
  }
}

@Trusted
final class Validator {
  @Secret private final String iban = Outside.text();

  String validate() {
    try {
      check(iban);
      return "valid";
    } catch (IllegalArgumentException e) {
      return e.getMessage();
    }
  }

  private static void check(String text) {
    if (text.length() != 22) {
      throw new IllegalArgumentException("not an IBAN: " + text);
    }
  }
}

package flows.safe.sharedtable;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** The secret and a public number both index one constant table. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Speller().spell(7));
  }
}

@Trusted
final class Speller {
  private static final char[] DIGITS = "0123456789abcdef".toCharArray();
  @Secret private final int pin = Outside.number();
  char check;

  char spell(int number) {
    check = DIGITS[pin % 16];
    return DIGITS[number % 16];
  }
}

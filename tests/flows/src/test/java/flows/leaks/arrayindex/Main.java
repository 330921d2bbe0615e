package flows.leaks.arrayindex;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** The secret picks an element of a public table. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Speller().firstDigit());
  }
}

@Trusted
final class Speller {
  private static final String[] WORDS = {
    "zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"
  };
  @Secret private final int pin = Outside.number();

  String firstDigit() {
    return WORDS[pin / 1000];
  }
}

package flows.implicit.search;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.List;

/** A search stops at the first guess that matches the secret. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Lock().firstMatch(List.of(1234, 4111, 7302)));
  }
}

@Trusted
final class Lock {
  @Secret private final int pin = Outside.number();

  int firstMatch(List<Integer> guesses) {
    for (int guess : guesses) {
      if (guess == pin) {
        return guess;
      }
    }
    return -1;
  }
}

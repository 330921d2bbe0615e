package flows.leaks.exceptionmessage;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** An exception's message quotes the secret. */
public final class Main {
  public static void main(String[] args) {
    new Terminal().charge(-5);
  }
}

@Trusted
final class Terminal {
  @Secret private final String card = Outside.text();

  void charge(int cents) {
    if (cents <= 0) {
      throw new IllegalArgumentException("cannot charge " + cents + " to " + card);
    }
  }
}

package flows.leaks.declassifyignored;

import dev.cleave.Enclave;
import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** The result of declassifying is dropped, and the argument is returned. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Scores().score());
  }
}

@Trusted
final class Scores {
  @Secret private final int score = Outside.number();

  int score() {
    Enclave.declassify(score);
    return score;
  }
}

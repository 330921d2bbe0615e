package flows.implicit.flagfield;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** A branch on the secret sets a field, which a later call returns. */
public final class Main {
  public static void main(String[] args) {
    Screening screening = new Screening();
    screening.run();
    System.out.println(screening.flagged());
  }
}

@Trusted
final class Screening {
  @Secret private final int score = Outside.number();
  private boolean flagged;

  void run() {
    if (score % 2 == 0) {
      flag();
    }
  }

  private void flag() {
    flagged = true;
  }

  boolean flagged() {
    return flagged;
  }
}

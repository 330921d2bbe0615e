package flows.implicit.branch;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** A branch on the secret picks one of two constants. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Credit().rating());
  }
}

@Trusted
final class Credit {
  @Secret private final int income = Outside.number();

  String rating() {
    if (income > 5000) {
      return "good";
    }
    return "poor";
  }
}

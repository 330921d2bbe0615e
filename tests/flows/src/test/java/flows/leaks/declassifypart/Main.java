package flows.leaks.declassifypart;

import dev.cleave.Enclave;
import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** One value is declassified, and the one beside it is not. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Statement().line());
  }
}

@Trusted
final class Statement {
  @Secret private final String card = Outside.text();
  @Secret private final int balance = Outside.number();

  String line() {
    return Enclave.declassify(card.isEmpty()) + " " + balance;
  }
}

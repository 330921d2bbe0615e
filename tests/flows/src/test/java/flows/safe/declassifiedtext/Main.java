package flows.safe.declassifiedtext;

import dev.cleave.Enclave;
import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** The last digits of a card are declassified. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Receipt().card().matches("card ending \\d{4}"));
  }
}

@Trusted
final class Receipt {
  @Secret private final String card = Outside.text();

  String card() {
    return "card ending " + Enclave.declassify(card.substring(12));
  }
}

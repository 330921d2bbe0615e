package flows.safe.twofields;

import dev.cleave.Enclave;
import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** One field is secret, and the other is returned. */
public final class Main {
  public static void main(String[] args) {
    Wallet wallet = new Wallet("Ada");
    System.out.println(wallet.owner() + " " + wallet.holds("0000"));
  }
}

@Trusted
final class Wallet {
  @Secret private final String card = Outside.text();
  private final String owner;

  Wallet(String owner) {
    this.owner = owner;
  }

  String owner() {
    return owner;
  }

  boolean holds(String number) {
    return Enclave.declassify(card.equals(number));
  }
}

package flows.leaks.getter;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** A getter returns a secret field. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Wallet().card());
  }
}

@Trusted
final class Wallet {
  @Secret private final String card = Outside.text();

  String card() {
    return card;
  }
}

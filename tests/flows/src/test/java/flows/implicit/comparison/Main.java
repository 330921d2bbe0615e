package flows.implicit.comparison;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** A comparison with the host's number is returned. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Auction().beats(5000));
  }
}

@Trusted
final class Auction {
  @Secret private final int reserve = Outside.number();

  boolean beats(int bid) {
    return bid > reserve;
  }
}

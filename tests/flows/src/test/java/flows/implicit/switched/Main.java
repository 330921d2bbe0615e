package flows.implicit.switched;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** A switch on the secret picks a constant. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Cards().network());
  }
}

enum Network {
  VISA,
  MASTERCARD,
  OTHER
}

@Trusted
final class Cards {
  @Secret private final String card = Outside.text();

  Network network() {
    return switch (card.charAt(0)) {
      case '4' -> Network.VISA;
      case '5' -> Network.MASTERCARD;
      default -> Network.OTHER;
    };
  }
}

package flows.leaks.maplookup;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.Map;

/** The secret is the key that picks a public value. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Router().network());
  }
}

@Trusted
final class Router {
  private static final Map<Character, String> NETWORKS = Map.of('4', "Visa", '7', "Fuel");
  @Secret private final String card = Outside.text();

  String network() {
    return NETWORKS.get(card.charAt(0));
  }
}

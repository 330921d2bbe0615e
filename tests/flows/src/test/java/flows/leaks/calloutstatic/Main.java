package flows.leaks.calloutstatic;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import dev.cleave.Untrusted;
import flows.Outside;
import java.util.Arrays;

/** The secret is among the variable arguments of an untrusted static method. */
public final class Main {
  public static void main(String[] args) {
    new Shop().pay();
  }
}

@Untrusted
final class Metrics {
  static void count(String name, String... tags) {
    System.out.println(name + Arrays.toString(tags));
  }
}

@Trusted
final class Shop {
  @Secret private final String card = Outside.text();

  void pay() {
    Metrics.count("payments", "issuer", card.substring(0, 6));
  }
}

package flows.safe.parsefailure;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** The JDK's complaint about the secret is caught and dropped. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Importer().load());
  }
}

@Trusted
final class Importer {
  @Secret private final String card = Outside.text();
  int number;

  String load() {
    try {
      number = Integer.parseInt(card);
    } catch (NumberFormatException e) {
      number = -1;
    }
    return "loaded";
  }
}

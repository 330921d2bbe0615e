package flows.leaks.parsefailure;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** The JDK quotes the text that it cannot parse as an int. */
public final class Main {
  public static void main(String[] args) {
    new Importer().load();
  }
}

@Trusted
final class Importer {
  @Secret private final String card = Outside.text();
  int number;

  void load() {
    number = Integer.parseInt(card);
  }
}

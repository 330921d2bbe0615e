package flows.safe.twocalls;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.Locale;

/** One helper is called with the secret and with a public value. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Form().submit(" Ada "));
  }
}

@Trusted
final class Form {
  @Secret private final String card = Outside.text();
  String stored = "";

  String submit(String name) {
    stored = clean(card);
    return clean(name);
  }

  private static String clean(String text) {
    return text.strip().toLowerCase(Locale.ROOT);
  }
}

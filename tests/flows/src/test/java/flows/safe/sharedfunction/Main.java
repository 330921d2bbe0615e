package flows.safe.sharedfunction;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.function.UnaryOperator;

/** One function is applied to the secret and to a public value. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Quoter().quote("Ada"));
  }
}

@Trusted
final class Quoter {
  @Secret private final String card = Outside.text();
  String stored = "";

  String quote(String name) {
    UnaryOperator<String> bracket = text -> "<" + text + ">";
    stored = bracket.apply(card);
    return bracket.apply(name);
  }
}

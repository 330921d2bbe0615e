package flows.safe.statics;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** Of two static fields, the public one is returned. */
public final class Main {
  public static void main(String[] args) {
    Parser.parse();
    System.out.println(Parser.parsed());
  }
}

@Trusted
final class Parser {
  @Secret private static final String MESSAGE = Outside.text();
  static String lastInput = "";
  private static int parsed;

  static void parse() {
    lastInput = MESSAGE;
    parsed++;
  }

  static int parsed() {
    return parsed;
  }
}

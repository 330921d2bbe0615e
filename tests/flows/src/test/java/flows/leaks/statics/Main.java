package flows.leaks.statics;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** One trusted class leaves the secret in a static field, and another returns it. */
public final class Main {
  public static void main(String[] args) {
    new Parser().parse();
    System.out.println(new Health().lastInput());
  }
}

@Trusted
final class Diagnostics {
  static String lastInput = "";
}

@Trusted
final class Parser {
  @Secret private final String message = Outside.text();

  void parse() {
    Diagnostics.lastInput = message;
  }
}

@Trusted
final class Health {
  String lastInput() {
    return Diagnostics.lastInput;
  }
}

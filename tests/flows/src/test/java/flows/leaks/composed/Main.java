package flows.leaks.composed;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.function.Function;

/** The secret passes through composed functions. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Formatter().format());
  }
}

@Trusted
final class Formatter {
  @Secret private final String account = Outside.text();

  String format() {
    Function<String, String> shorten = text -> text.substring(8);
    return shorten.andThen("No. "::concat).apply(account);
  }
}

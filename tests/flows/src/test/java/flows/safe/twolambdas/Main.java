package flows.safe.twolambdas;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.function.Supplier;

/** Two suppliers capture the secret and a public value. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Lazy().greeting("Ada"));
  }
}

@Trusted
final class Lazy {
  @Secret private final String token = Outside.text();
  String header = "";

  String greeting(String name) {
    header = evaluate(() -> "Bearer " + token);
    return evaluate(() -> "Hello, " + name);
  }

  private static String evaluate(Supplier<String> supplier) {
    return supplier.get();
  }
}

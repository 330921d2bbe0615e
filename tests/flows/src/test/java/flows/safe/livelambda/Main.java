package flows.safe.livelambda;

import dev.cleave.Enclave;
import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.function.Predicate;

/** A returned lambda captures the secret, and gives only a declassified answer. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Gate().checker().test("guess"));
  }
}

@Trusted
final class Gate {
  @Secret private final String password = Outside.text();

  Predicate<String> checker() {
    String expected = password.strip();
    return guess -> Enclave.declassify(expected.equals(guess));
  }
}

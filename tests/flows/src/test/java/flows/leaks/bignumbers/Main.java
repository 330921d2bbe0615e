package flows.leaks.bignumbers;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.math.BigDecimal;

/** Decimal arithmetic does not release a secret. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Loan().interest());
  }
}

@Trusted
final class Loan {
  @Secret private final BigDecimal principal = BigDecimal.valueOf(Outside.number());

  BigDecimal interest() {
    return new BigDecimal("0.05").multiply(principal);
  }
}

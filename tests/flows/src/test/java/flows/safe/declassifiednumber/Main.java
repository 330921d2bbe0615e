package flows.safe.declassifiednumber;

import dev.cleave.Enclave;
import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.Arrays;

/** An average of secrets is declassified. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Payroll().average() > 0);
  }
}

@Trusted
final class Payroll {
  @Secret private final int[] salaries = {Outside.number(), 3000, 5000};

  double average() {
    return Enclave.declassify(Arrays.stream(salaries).average().orElse(0));
  }
}

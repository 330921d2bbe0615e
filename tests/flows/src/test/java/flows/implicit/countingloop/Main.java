package flows.implicit.countingloop;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** A loop counts up to the secret. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Meter().reading());
  }
}

@Trusted
final class Meter {
  @Secret private final int usage = Outside.number();

  int reading() {
    int count = 0;
    while (count < usage) {
      count++;
    }
    return count;
  }
}

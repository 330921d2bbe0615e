package flows.leaks.runningtotal;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.concurrent.atomic.AtomicLong;

/** A total keeps the secret from one call to the next. */
public final class Main {
  public static void main(String[] args) {
    Till till = new Till();
    till.book();
    System.out.println(till.total());
  }
}

@Trusted
final class Till {
  @Secret private final int fee = Outside.number();
  private final AtomicLong total = new AtomicLong();

  void book() {
    total.addAndGet(fee);
  }

  long total() {
    return total.get();
  }
}

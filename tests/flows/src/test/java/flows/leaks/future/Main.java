package flows.leaks.future;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.concurrent.CompletableFuture;

/** The secret passes through the stages of a future. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Quotes().premium());
  }
}

@Trusted
final class Quotes {
  @Secret private final int risk = Outside.number();

  int premium() {
    return CompletableFuture.supplyAsync(() -> risk)
        .thenCombine(CompletableFuture.completedFuture(3), (a, b) -> a * b)
        .join();
  }
}

package flows.safe.twofutures;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.concurrent.CompletableFuture;

/** One future computes on the secret, and the other's value is returned. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Quotes().fee());
  }
}

@Trusted
final class Quotes {
  @Secret private final int risk = Outside.number();
  int premium;

  int fee() {
    CompletableFuture<Integer> hidden = CompletableFuture.supplyAsync(() -> risk * 3);
    CompletableFuture<Integer> shown = CompletableFuture.supplyAsync(() -> 25);
    premium = hidden.join();
    return shown.join();
  }
}

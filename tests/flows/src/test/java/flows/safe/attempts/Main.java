package flows.safe.attempts;

import dev.cleave.Enclave;
import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** A lock counts its attempts, whatever the secret is. */
public final class Main {
  public static void main(String[] args) {
    Lock lock = new Lock();
    System.out.println(lock.attempt(1));
    System.out.println(lock.attempt(2));
  }
}

record Outcome(boolean open, int attempts) {}

@Trusted
final class Lock {
  @Secret private final int pin = Outside.number();
  private int attempts;

  Outcome attempt(int guess) {
    attempts++;
    return new Outcome(Enclave.declassify(guess == pin), attempts);
  }
}

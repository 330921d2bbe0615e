package flows.leaks.stdout;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** A forgotten debugging line prints the secret. */
public final class Main {
  public static void main(String[] args) {
    new Door().unlock();
  }
}

@Trusted
final class Door {
  @Secret private final int code = Outside.number();

  void unlock() {
    System.out.println("DEBUG code=" + code);
  }
}

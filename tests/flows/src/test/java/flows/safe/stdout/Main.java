package flows.safe.stdout;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** Lines are printed around the use of the secret. */
public final class Main {
  public static void main(String[] args) {
    new Door().unlock("front");
  }
}

@Trusted
final class Door {
  @Secret private final int code = Outside.number();
  String signal = "";

  void unlock(String name) {
    System.out.println("unlocking " + name);
    signal = name + code;
    System.err.println("unlocked " + name);
  }
}

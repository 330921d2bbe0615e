package programs.exit;

import dev.cleave.Trusted;
import java.util.List;

/** System.exit inside ends the whole program with that status, and runs the host's hooks. */
public final class Main {
  public static void main(String[] args) {
    Runtime.getRuntime().addShutdownHook(new Thread(() -> System.out.println("host hook ran")));
    Lock lock = new Lock();
    try {
      for (String pin : List.of("1111", "2222", "3333", "4444")) {
        System.out.println(pin + " leaves " + lock.attempt(pin) + " attempts");
      }
    } finally {
      System.out.println("never printed: exit does not unwind");
    }
  }
}

@Trusted
final class Lock {
  private int failures;

  int attempt(String pin) {
    failures++;
    if (failures == 3) {
      System.out.print("giving up at " + pin + ": ");
      System.err.println(failures + " wrong attempts");
      System.exit(failures);
    }
    return 3 - failures;
  }
}

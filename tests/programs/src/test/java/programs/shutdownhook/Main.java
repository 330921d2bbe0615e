package programs.shutdownhook;

import dev.cleave.Trusted;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;

/** A shutdown hook registered inside runs after main, sees the final state and can print. */
public final class Main {
  public static void main(String[] args) {
    Ledger ledger = new Ledger("petty cash");
    System.out.println(ledger.post(40));
    System.out.println(ledger.post(-15));
    Ledger scratch = new Ledger("scratch");
    System.out.println(scratch.post(1) + " " + scratch.discard());
    System.out.println("main ends");
  }
}

@Trusted
final class Ledger {
  private final List<Integer> entries = new CopyOnWriteArrayList<>();
  private final Thread hook;

  Ledger(String name) {
    hook =
        new Thread(
            () -> {
              System.out.println("closing " + name + " " + entries);
              System.err.println(name + " had " + entries.size() + " entries");
            });
    Runtime.getRuntime().addShutdownHook(hook);
  }

  int post(int amount) {
    entries.add(amount);
    return entries.stream().mapToInt(Integer::intValue).sum();
  }

  boolean discard() {
    return Runtime.getRuntime().removeShutdownHook(hook);
  }
}

package programs.latehook;

import dev.cleave.Trusted;
import java.util.concurrent.locks.LockSupport;

/** The host's shutdown hooks can call trusted code for as long as they run, even as daemons. */
public final class Main {
  public static void main(String[] args) {
    Counter counter = new Counter();
    System.out.println(counter.next());
    Thread hook =
        new Thread(
            () -> {
              for (int millis = 1; millis <= 256; millis *= 4) {
                LockSupport.parkNanos(millis * 1_000_000L);
                System.out.println("hook " + counter.next());
              }
            });
    hook.setDaemon(true);
    Runtime.getRuntime().addShutdownHook(hook);
  }
}

@Trusted
final class Counter {
  private int count;

  int next() {
    return ++count;
  }
}

package flows.leaks.threadlocal;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** The secret waits in a thread-local. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Handler().handle());
  }
}

@Trusted
final class Handler {
  private static final ThreadLocal<String> CALLER = new ThreadLocal<>();
  @Secret private final String session = Outside.text();

  String handle() {
    CALLER.set(session);
    try {
      return respond();
    } finally {
      CALLER.remove();
    }
  }

  private static String respond() {
    return "served " + CALLER.get();
  }
}

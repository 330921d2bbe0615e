package flows.leaks.stacktrace;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.io.IOException;

/** A caught exception that quotes the secret is printed. */
public final class Main {
  public static void main(String[] args) throws Exception {
    new Sync().run();
  }
}

@Trusted
final class Sync {
  @Secret private final String token = Outside.text();

  @SuppressWarnings("CatchAndPrintStackTrace")
  void run() {
    try {
      fetch("/items?token=" + token);
    } catch (IOException e) {
      e.printStackTrace();
    }
  }

  private void fetch(String path) throws IOException {
    throw new IOException("404 for " + path);
  }
}

package flows.safe.exceptionreplaced;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.io.IOException;

/** An exception that quotes the secret is replaced by one that does not. */
public final class Main {
  public static void main(String[] args) throws Exception {
    try {
      new Repository().load();
    } catch (IllegalStateException e) {
      System.out.println(e + " " + e.getCause());
    }
  }
}

@Trusted
final class Repository {
  @Secret private final String password = Outside.text();

  @SuppressWarnings("UnusedException")
  void load() {
    try {
      connect();
    } catch (IOException e) {
      throw new IllegalStateException("the database is down");
    }
  }

  private void connect() throws IOException {
    throw new IOException("refused: app:" + password);
  }
}

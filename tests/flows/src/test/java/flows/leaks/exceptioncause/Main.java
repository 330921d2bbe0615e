package flows.leaks.exceptioncause;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.io.IOException;

/** A harmless exception wraps one that quotes the secret. */
public final class Main {
  public static void main(String[] args) throws Exception {
    new Repository().load();
  }
}

@Trusted
final class Repository {
  @Secret private final String password = Outside.text();

  void load() {
    try {
      connect();
    } catch (IOException e) {
      throw new IllegalStateException("the database is down", e);
    }
  }

  private void connect() throws IOException {
    throw new IOException("refused: app:" + password);
  }
}

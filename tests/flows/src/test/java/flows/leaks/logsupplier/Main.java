package flows.leaks.logsupplier;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.logging.Logger;

/** A lazy log message captures the secret. */
public final class Main {
  public static void main(String[] args) {
    new Pool().connect();
  }
}

@Trusted
final class Pool {
  private static final Logger LOG = Logger.getLogger("pool");
  @Secret private final String password = Outside.text();

  void connect() {
    LOG.warning(() -> "retrying with " + password);
  }
}

package flows.leaks.logmessage;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.logging.Logger;

/** The secret is part of a log message. */
public final class Main {
  public static void main(String[] args) {
    new Auth().refresh();
  }
}

@Trusted
final class Auth {
  private static final Logger LOG = Logger.getLogger("auth");
  @Secret private final String token = Outside.text();

  void refresh() {
    LOG.info("refreshing " + token);
  }
}

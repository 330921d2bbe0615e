package flows.leaks.logparameter;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The secret is a parameter of a log record. */
public final class Main {
  public static void main(String[] args) {
    new Billing().decline();
  }
}

@Trusted
final class Billing {
  private static final Logger LOG = Logger.getLogger("billing");
  @Secret private final String card = Outside.text();

  void decline() {
    LOG.log(Level.WARNING, "{0} declined {1}", new Object[] {"the issuer", card});
  }
}

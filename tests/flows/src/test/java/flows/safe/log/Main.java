package flows.safe.log;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.HashMap;
import java.util.Map;
import java.util.logging.Level;
import java.util.logging.Logger;

/** The log names the user and not the secret. */
public final class Main {
  public static void main(String[] args) {
    new Auth().refresh("ada");
  }
}

@Trusted
final class Auth {
  private static final Logger LOG = Logger.getLogger("sessions");
  @Secret private final String token = Outside.text();
  final Map<String, String> sessions = new HashMap<>();

  void refresh(String user) {
    sessions.put(user, token);
    LOG.log(Level.INFO, "refreshed {0}", user);
  }
}

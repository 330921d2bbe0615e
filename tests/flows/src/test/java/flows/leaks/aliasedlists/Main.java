package flows.leaks.aliasedlists;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.ArrayList;
import java.util.List;

/** Two fields hold the same list. */
public final class Main {
  public static void main(String[] args) {
    Inbox inbox = new Inbox();
    inbox.receive();
    System.out.println(inbox.subjects());
  }
}

@Trusted
final class Inbox {
  @Secret private final String body = Outside.text();
  private final List<String> subjects = new ArrayList<>();
  private final List<String> bodies = subjects;

  void receive() {
    bodies.add(body);
  }

  List<String> subjects() {
    return subjects;
  }
}

package flows.safe.twolists;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.ArrayList;
import java.util.List;

/** One list has the secret, and the other is returned. */
public final class Main {
  public static void main(String[] args) {
    Inbox inbox = new Inbox();
    inbox.receive("hello");
    System.out.println(inbox.subjects());
  }
}

@Trusted
final class Inbox {
  @Secret private final String body = Outside.text();
  private final List<String> subjects = new ArrayList<>();
  final List<String> bodies = new ArrayList<>();

  void receive(String subject) {
    subjects.add(subject);
    bodies.add(body);
  }

  List<String> subjects() {
    return subjects;
  }
}

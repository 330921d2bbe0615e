package flows.safe.reassigned;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.ArrayList;
import java.util.List;

/** A local variable holds the secret, and then a public value. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Shell().run("ls"));
  }
}

@Trusted
final class Shell {
  @Secret private final String password = Outside.text();
  final List<String> sent = new ArrayList<>();

  String run(String command) {
    String line = "login " + password;
    sent.add(line);
    line = "run " + command;
    sent.add(line);
    return line;
  }
}

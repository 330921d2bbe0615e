package flows.leaks.optional;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.Optional;

/** The secret is mapped inside an optional. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Users().hint());
  }
}

@Trusted
final class Users {
  @Secret private final String answer = Outside.text();

  Optional<String> hint() {
    return Optional.of(answer).map(String::strip).map(text -> text.substring(0, 2) + "...");
  }
}

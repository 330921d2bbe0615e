package flows.safe.twooptionals;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.Optional;

/** One optional holds the secret, and another is returned. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Users().nickname(" ada "));
  }
}

@Trusted
final class Users {
  @Secret private final String answer = Outside.text();
  String normalized = "";

  Optional<String> nickname(String name) {
    normalized = Optional.of(answer).map(String::strip).orElse("");
    return Optional.of(name).map(String::strip);
  }
}

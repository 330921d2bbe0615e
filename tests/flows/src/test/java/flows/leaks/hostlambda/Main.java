package flows.leaks.hostlambda;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.List;
import java.util.function.Consumer;

/** The host's lambda is called with each secret. */
public final class Main {
  public static void main(String[] args) {
    new Cards().forEach(card -> System.out.println(card));
  }
}

@Trusted
final class Cards {
  @Secret private final List<String> numbers = List.of(Outside.text());

  void forEach(Consumer<String> action) {
    numbers.forEach(action);
  }
}

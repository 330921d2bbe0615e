package flows.implicit.filtered;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.List;
import java.util.stream.Stream;

/** The secret decides which public elements a stream keeps. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Catalogue().affordable());
  }
}

@Trusted
final class Catalogue {
  @Secret private final int budget = Outside.number();

  List<Integer> affordable() {
    return Stream.of(1000, 5000, 9000).filter(price -> price < budget).toList();
  }
}

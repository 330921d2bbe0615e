package flows.leaks.livestream;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** A returned stream yields values that come from the secret. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Genome().markers().toList());
  }
}

@Trusted
final class Genome {
  @Secret private final String sequence = Outside.text();

  Stream<String> markers() {
    return IntStream.range(0, 4).mapToObj(i -> sequence.substring(i, i + 3));
  }
}

package flows.safe.factory;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.ArrayList;
import java.util.List;

/** One factory makes a list for the secret and a list for the host. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Batch().process("first"));
  }
}

@Trusted
final class Batch {
  @Secret private final String card = Outside.text();
  final List<String> cards = newList();

  List<String> process(String name) {
    List<String> names = newList();
    cards.add(card);
    names.add(name);
    return names;
  }

  private static <T> List<T> newList() {
    return new ArrayList<>();
  }
}

package flows.leaks.mapkeys;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Secrets are the keys of a map, and its key set is returned. */
public final class Main {
  public static void main(String[] args) {
    Tokenizer tokenizer = new Tokenizer();
    tokenizer.enrol();
    System.out.println(tokenizer.known());
  }
}

@Trusted
final class Tokenizer {
  @Secret private final String card = Outside.text();
  private final Map<String, Integer> tokens = new HashMap<>();

  void enrol() {
    tokens.put(card, 1);
  }

  Set<String> known() {
    return tokens.keySet();
  }
}

package flows.safe.tokenizer;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.HashMap;
import java.util.Map;

/** A counter stands for each secret that is stored. */
public final class Main {
  public static void main(String[] args) {
    Tokenizer tokenizer = new Tokenizer();
    System.out.println(tokenizer.tokenize(Outside.text()));
  }
}

@Trusted
final class Tokenizer {
  final Map<String, String> cards = new HashMap<>();
  private int next;

  String tokenize(@Secret String card) {
    String token = "tok_" + next++;
    cards.put(token, card);
    return token;
  }
}

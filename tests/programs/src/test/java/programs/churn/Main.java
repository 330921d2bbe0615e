package programs.churn;

import dev.cleave.Trusted;
import java.util.ArrayList;
import java.util.List;

/** Creating and dropping 200,000 trusted objects disturbs none of those still in use. */
@SuppressWarnings("ReferenceEquality") // Identity must outlast collections.
public final class Main {
  public static void main(String[] args) {
    List<Token> kept = new ArrayList<>();
    long sum = 0;
    for (int i = 0; i < 200_000; i++) {
      Token token = i % 2 == 0 ? new Token(i) : Token.issue(i);
      if (i % 100 == 0) {
        // The proxy for this object is dropped and made anew, over and over.
        sum += Token.master().serial() + token.serial();
      }
      if (i % 39_999 == 0) {
        kept.add(token);
        System.gc();
      }
    }
    System.out.println("sum " + sum);
    for (Token token : kept) {
      System.out.println(token.serial() + " " + (token.self() == token));
    }
  }
}

@Trusted
final class Token {
  private static final Token MASTER = new Token(-7);

  // Together the payloads outgrow a small enclave, unless dropped objects are released.
  private final int[] payload = new int[256];

  Token(int serial) {
    payload[payload.length - 1] = serial;
  }

  static Token issue(int serial) {
    return new Token(serial);
  }

  static Token master() {
    return MASTER;
  }

  int serial() {
    return payload[payload.length - 1];
  }

  Token self() {
    return this;
  }
}

package flows.leaks.markedresult;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** The result of a method is secret, and its caller returns a part of it. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Client().header());
  }
}

@Trusted
final class Client {
  @Secret
  private String loadToken() {
    return Outside.text();
  }

  String header() {
    return "Bearer " + loadToken().strip().substring(4);
  }
}

package flows.safe.twoformats;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** The secret and a public value are formatted apart. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Database().describe("orders"));
  }
}

@Trusted
final class Database {
  @Secret private final String password = Outside.text();
  String url = "";

  String describe(String name) {
    url = String.format("postgres://app:%s@db/%s", password, name);
    return String.format("postgres://db/%s", name);
  }
}

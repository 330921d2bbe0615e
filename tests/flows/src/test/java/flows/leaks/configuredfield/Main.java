package flows.leaks.configuredfield;

import dev.cleave.Trusted;
import flows.Outside;

/** The configuration marks a field, which a description includes. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Database().describe());
  }
}

@Trusted
final class Database {
  private final String password = Outside.text();

  String describe() {
    return String.format("postgres://app:%s@db/orders", password);
  }
}

package flows.leaks.configuredresult;

import dev.cleave.Trusted;
import flows.Outside;

/** The configuration marks a result, which is printed. */
public final class Main {
  public static void main(String[] args) {
    new Mailer().connect();
  }
}

final class Settings {
  String password() {
    return Outside.text();
  }
}

@Trusted
final class Mailer {
  private final Settings settings = new Settings();

  void connect() {
    System.out.printf("AUTH %s%n", settings.password());
  }
}

package flows.leaks.stderr;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** The chars of a password go to standard error. */
public final class Main {
  public static void main(String[] args) {
    new Keystore().open();
  }
}

@Trusted
final class Keystore {
  @Secret private final char[] password = Outside.text().toCharArray();

  void open() {
    System.err.println(password);
  }
}

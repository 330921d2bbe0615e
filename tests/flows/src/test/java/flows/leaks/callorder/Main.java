package flows.leaks.callorder;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;

/** A slot is read after the secret was put into it. */
public final class Main {
  public static void main(String[] args) {
    Clipboard clipboard = new Clipboard();
    clipboard.copyPassword();
    System.out.println(clipboard.paste());
  }
}

@Trusted
final class Clipboard {
  @Secret private final String password = Outside.text();
  private String content = "empty";

  void copyPassword() {
    content = password;
  }

  String paste() {
    return content;
  }
}

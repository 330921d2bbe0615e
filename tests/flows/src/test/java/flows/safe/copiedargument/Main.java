package flows.safe.copiedargument;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.ArrayList;
import java.util.List;

/** The secret is added to the enclave's copy of an argument, which does not go back. */
public final class Main {
  public static void main(String[] args) {
    List<String> options = new ArrayList<>(List.of("-v"));
    new Launcher().launch(options);
    System.out.println(options);
  }
}

@Trusted
final class Launcher {
  @Secret private final String password = Outside.text();
  String command = "";

  void launch(List<String> options) {
    options.add(password);
    command = String.join(" ", options);
  }
}

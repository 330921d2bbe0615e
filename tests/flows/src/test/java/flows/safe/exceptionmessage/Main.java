package flows.safe.exceptionmessage;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.ArrayList;
import java.util.List;

/** An exception quotes only the host's argument. */
public final class Main {
  public static void main(String[] args) {
    Terminal terminal = new Terminal();
    terminal.charge(5);
    try {
      terminal.charge(-5);
    } catch (IllegalArgumentException e) {
      System.out.println(e.getMessage());
    }
  }
}

@Trusted
final class Terminal {
  @Secret private final String card = Outside.text();
  final List<String> charges = new ArrayList<>();

  void charge(int cents) {
    if (cents <= 0) {
      throw new IllegalArgumentException("cannot charge " + cents);
    }
    charges.add(card + ":" + cents);
  }
}

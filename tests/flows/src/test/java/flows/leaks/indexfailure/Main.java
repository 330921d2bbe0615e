package flows.leaks.indexfailure;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.ArrayList;
import java.util.List;

/** The JDK quotes the index that is out of bounds. */
public final class Main {
  public static void main(String[] args) {
    new Lockers().open();
  }
}

@Trusted
final class Lockers {
  @Secret private final int pin = Outside.number();
  private final List<String> lockers = new ArrayList<>(List.of("left", "right"));
  String opened = "";

  void open() {
    opened = lockers.get(pin);
  }
}

package flows.leaks.hostlistener;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.ArrayList;
import java.util.List;

/** A listener from one call is told the secret in the next. */
public final class Main {
  public static void main(String[] args) {
    Rotator rotator = new Rotator();
    rotator.subscribe((name, value) -> System.out.println(name + "=" + value));
    rotator.rotate();
  }
}

interface Listener {
  void changed(String name, String value);
}

@Trusted
final class Rotator {
  @Secret private final String password = Outside.text();
  private final List<Listener> listeners = new ArrayList<>();

  void subscribe(Listener listener) {
    listeners.add(listener);
  }

  void rotate() {
    for (Listener listener : listeners) {
      listener.changed("password", password);
    }
  }
}

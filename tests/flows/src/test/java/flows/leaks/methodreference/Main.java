package flows.leaks.methodreference;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** A reference to a list's method collects the secret. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Scanner().findings());
  }
}

@Trusted
final class Scanner {
  @Secret private final String card = Outside.text();

  List<String> findings() {
    List<String> found = new ArrayList<>();
    scan(found::add);
    return found;
  }

  private void scan(Consumer<String> sink) {
    sink.accept(card);
  }
}

package flows.safe.methodreference;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Consumer;

/** Method references collect into two lists. */
public final class Main {
  public static void main(String[] args) {
    System.out.println(new Scanner().progress());
  }
}

@Trusted
final class Scanner {
  @Secret private final String card = Outside.text();
  final List<String> found = new ArrayList<>();

  List<String> progress() {
    List<String> steps = new ArrayList<>();
    scan(found::add, steps::add);
    return steps;
  }

  private void scan(Consumer<String> sink, Consumer<String> progress) {
    progress.accept("started");
    sink.accept(card);
    progress.accept("done");
  }
}

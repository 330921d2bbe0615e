package flows.safe.iterator;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** The host walks the public list, and the enclave the secret one. */
public final class Main {
  public static void main(String[] args) {
    Iterator<String> labels = new Recovery().labels();
    while (labels.hasNext()) {
      System.out.println(labels.next());
    }
  }
}

@Trusted
final class Recovery {
  @Secret private final List<String> codes = new ArrayList<>(List.of(Outside.text()));
  private final List<String> labels = new ArrayList<>(List.of("paper", "phone"));
  String current = "";

  Iterator<String> labels() {
    current = codes.iterator().next();
    return labels.iterator();
  }
}

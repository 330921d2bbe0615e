package flows.leaks.iterator;

import dev.cleave.Secret;
import dev.cleave.Trusted;
import flows.Outside;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;

/** The host walks an iterator over secrets. */
public final class Main {
  public static void main(String[] args) {
    Iterator<String> codes = new Recovery().codes();
    while (codes.hasNext()) {
      System.out.println(codes.next());
    }
  }
}

@Trusted
final class Recovery {
  @Secret private final List<String> codes = new ArrayList<>(List.of(Outside.text()));

  Iterator<String> codes() {
    return codes.iterator();
  }
}
